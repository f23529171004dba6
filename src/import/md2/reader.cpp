#include "import/md2/reader.h"

#include "base/text.h"
#include "import/byte_cursor.h"
#include "import/limits.h"

#include <algorithm>

namespace rigscope::md2 {
namespace {

constexpr uint32_t known_version = 8;
constexpr double frames_per_second = 10; // the game's; the file states none
constexpr size_t frame_header_size = 40;

struct Header {
    uint32_t signature;
    uint32_t version;
    uint32_t skin_width;
    uint32_t skin_height;
    uint32_t frame_size;
    uint32_t skin_count;
    uint32_t point_count;
    uint32_t uv_count;
    uint32_t triangle_count;
    uint32_t command_count;
    uint32_t frame_count;
    uint32_t skins_at;
    uint32_t uvs_at;
    uint32_t triangles_at;
    uint32_t frames_at;
};

struct Frame {
    std::string name;
    std::vector<glm::vec3> points;
};

std::vector<Frame> read_frames(std::string_view bytes, const Header& header) {
    if (header.frame_count == 0 || header.frame_size < frame_header_size + 4 * uint64_t{header.point_count})
        throw ReadError("it is damaged: it has {} of {} bytes for {}", counted(header.frame_count, "frame"),
                        header.frame_size, counted(header.point_count, "vertex", "vertices"));
    limits::check(limits::points, uint64_t{header.point_count} * header.frame_count);
    ByteCursor all(bytes, header.frames_at);
    std::vector<Frame> frames;
    while (frames.size() < header.frame_count) {
        ByteCursor cursor(all.take(header.frame_size));
        const glm::vec3 scale = cursor.vector();
        const glm::vec3 offset = cursor.vector();
        Frame& frame = frames.emplace_back(Frame{cursor.padded_text(16)});
        while (frame.points.size() < header.point_count) {
            const auto packed = cursor.read<std::array<uint8_t, 4>>(); // the last is a rough normal
            frame.points.push_back(glm::vec3(packed[0], packed[1], packed[2]) * scale + offset);
        }
    }
    return frames;
}

void read_faces(std::string_view bytes, const Header& header, DraftMesh& mesh) {
    CornerAttribute<glm::vec2> uvs;
    const glm::vec2 skin_size(std::max(header.skin_width, 1U), std::max(header.skin_height, 1U));
    for (ByteCursor cursor(bytes, header.uvs_at); uvs.values.size() < header.uv_count;) {
        const glm::vec2 uv = glm::vec2{cursor.read<int16_t>(), cursor.read<int16_t>()} / skin_size;
        uvs.values.emplace_back(uv.x, 1 - uv.y);
    }
    for (ByteCursor cursor(bytes, header.triangles_at); mesh.face_sizes.size() < header.triangle_count;) {
        const auto indices = cursor.read<std::array<uint16_t, 6>>();
        mesh.face_sizes.push_back(3);
        for (const size_t corner : {0, 2, 1}) { // the file's are clockwise
            mesh.corner_points.push_back(indices.at(corner));
            uvs.indices.push_back(indices.at(3 + corner));
        }
    }
    if (!uvs.values.empty())
        mesh.uv_sets.push_back({"0", std::move(uvs)});
}

/// The first is the model's own, and the others are its variants.
void read_skins(std::string_view bytes, const Header& header, Draft& draft) {
    constexpr uint32_t most_skins = 1024; // the game takes 32
    limits::check({most_skins, "skins"}, header.skin_count);
    Placement& placement = draft.placements[0];
    ByteCursor cursor(bytes, header.skins_at);
    for (uint32_t skin = 0; skin < header.skin_count; ++skin) {
        DraftMaterial material{{.name = cursor.padded_text(64)}};
        if (material.material.name.empty())
            continue;
        material.material.map(MapKind::Diffuse).texture = draft.texture_named({material.material.name});
        if (const int index = append(draft.materials, material); index == 0) {
            placement.materials = {index};
        } else {
            placement.variant_materials.push_back({index});
            draft.variants.push_back(material.material.name);
        }
    }
}

void add_morphs(const std::vector<Frame>& frames, Draft& draft) {
    for (size_t i = 1; i < frames.size(); ++i) {
        DraftShape shape{{append(draft.morphs, MorphChannel{frames[i].name})}};
        for (uint32_t point = 0; point < frames[i].points.size(); ++point) {
            shape.points.push_back(point);
            shape.position_deltas.push_back(frames[i].points[point] - frames[0].points[point]);
        }
        draft.meshes[0].shapes.push_back(std::move(shape));
    }
}

/// "run" for "run6" and "stand" for "stand40". Three digits tell apart clips of one kind: "pain2" for "pain204".
std::string clip_name_of(const std::string& frame, bool counts_by_hundreds) {
    const size_t stem = frame.find_last_not_of("0123456789") + 1;
    return frame.substr(0, frame.size() - stem == 3 && frame[stem] != '0' && !counts_by_hundreds ? stem + 1 : stem);
}

void add_clips(const std::vector<Frame>& frames, Draft& draft) {
    const bool counts_by_hundreds =
        std::ranges::any_of(frames, [](const Frame& frame) { return frame.name.ends_with("099"); });
    const auto name_at = [&](size_t frame) { return clip_name_of(frames[frame].name, counts_by_hundreds); };
    for (size_t first = 0, end = 0; first < frames.size(); first = end) {
        while (end < frames.size() && name_at(end) == name_at(first))
            ++end;
        DraftClip clip{name_at(first), static_cast<double>(first), static_cast<double>(end - 1), frames_per_second,
                       frames_per_second};
        for (size_t frame = std::max<size_t>(first, 1); frame < end; ++frame) {
            std::vector<std::pair<double, glm::vec4>> keys;
            for (size_t key = std::max(frame - 1, first); key < std::min(frame + 2, end); ++key)
                keys.emplace_back(static_cast<double>(key), glm::vec4(key == frame ? 1 : 0, 0, 0, 0));
            clip.tracks.push_back(linear_track(static_cast<int>(frame) - 1, Channel::MorphWeight, std::move(keys)));
        }
        if (!clip.tracks.empty())
            draft.clips.push_back(std::move(clip));
    }
}

} // namespace

bool recognizes(std::string_view start) {
    return start.starts_with("IDP2");
}

Draft read(std::string_view bytes) {
    const auto header = ByteCursor(bytes).read<Header>();
    if (header.version != known_version)
        throw ReadError("it is version {} of MD2, and only version {} is read", header.version, known_version);
    const std::vector<Frame> frames = read_frames(bytes, header);
    Draft draft{.source = {"MD2", std::to_string(header.version), "rigscope", UpAxis::PlusZ},
                .bones = {Bone{}},
                .meshes = {DraftMesh{.points = frames[0].points}},
                .placements = {Placement{}}};
    read_faces(bytes, header, draft.meshes[0]);
    read_skins(bytes, header, draft);
    add_morphs(frames, draft);
    add_clips(frames, draft);
    return draft;
}

} // namespace rigscope::md2
