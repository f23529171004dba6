#include "import/assimp/mending.h"

#include "base/text.h"
#include "import/assimp/plain_obj.h"
#include "import/assimp/pmx.h"
#include "import/byte_cursor.h"

#include <algorithm>
#include <cmath>

namespace rigscope::assimp {
namespace {

/// The text between the next `open` after a mark and the `close` that follows; empty if there is none.
std::string_view enclosed_after(std::string_view bytes, std::string_view mark, std::string_view open,
                                std::string_view close) {
    const size_t at = bytes.find(mark);
    const size_t opening = at == std::string_view::npos ? at : bytes.find_first_of(open, at + mark.size());
    if (opening == std::string_view::npos)
        return {};
    bytes.remove_prefix(opening + 1);
    return bytes.substr(0, bytes.find_first_of(close));
}

void read_opengex_metrics(std::string_view bytes, Source& source) {
    source.up = enclosed_after(bytes, "\"up\"", "\"", "\"") == "y" ? UpAxis::PlusY : UpAxis::PlusZ;
    const std::string_view structure = enclosed_after(bytes, "\"distance\"", "{", "}");
    const double meters = parse_number(trim(structure.substr(structure.find('{') + 1))).value_or(1);
    source.meters_per_unit = meters > 0 ? meters : 1;
}

void read_amf_unit(std::string_view bytes, Source& source) {
    const std::string_view unit =
        enclosed_after(bytes.substr(std::min(bytes.find("<amf"), bytes.size()), 200), "unit", "\"'", "\"'");
    source.meters_per_unit = 0.001;
    for (const auto& [name, meters] : {std::pair("inch", 0.0254), {"feet", 0.3048}, {"meter", 1.0}, {"micron", 1e-6}}) {
        if (equal_ignoring_case(unit, name))
            source.meters_per_unit = meters;
    }
}

std::vector<int> children_of(const Conversion& conversion, int parent) {
    std::vector<int> children;
    for (int bone = 0; parent != none && bone < std::ssize(conversion.draft.bones); ++bone) {
        if (conversion.draft.bones[bone].parent == parent)
            children.push_back(bone);
    }
    return children;
}

void mend_half_life(Conversion& conversion, std::string_view bytes) {
    constexpr size_t bone_count_at = 140;
    constexpr size_t bone_size = 112;
    constexpr size_t parent_at = 32;
    const auto children_of_named = [&](const char* name) {
        const auto found = conversion.bone_named.find(name);
        return children_of(conversion, found == conversion.bone_named.end() ? none : found->second);
    };
    Draft& draft = conversion.draft;
    // Assimp 5.2 lays all bones side by side, each with its transform to the parent that it has lost.
    ByteCursor header(bytes, bone_count_at);
    if (const std::vector<int> bones = children_of_named("<MDL_bones>"); bones.size() == header.read<uint32_t>()) {
        ByteCursor records(bytes, header.read<uint32_t>());
        for (const int bone : bones) {
            draft.bones[bone].kind = BoneKind::Joint;
            if (const auto parent = load<uint32_t>(&records.take(bone_size)[parent_at]); parent < bones.size())
                draft.bones[bone].parent = bones[parent];
        }
    }
    // A body part shows one of its models at a time.
    for (const int part : children_of_named("<MDL_bodyparts>")) {
        const std::vector<int> models = children_of(conversion, part);
        for (size_t i = 1; i < models.size(); ++i)
            draft.bones[models[i]].visible = false;
    }
    // Its duration is the number of frames times the rate.
    for (DraftClip& clip : draft.clips) {
        clip.last_tick = 0;
        for (const DraftTrack& track : clip.tracks)
            clip.last_tick = std::max(clip.last_tick, track.key_ticks.back());
    }
}

/// Calls `change` on the keys of each track of one channel, with its bone.
template <typename Change>
void change_keys(Draft& draft, Channel channel, const Change& change) {
    for (DraftClip& clip : draft.clips) {
        for (DraftTrack& track : clip.tracks) {
            if (track.channel != channel)
                continue;
            std::vector<std::pair<double, glm::vec4>> keys;
            keys.reserve(track.key_ticks.size());
            for (const double tick : track.key_ticks)
                keys.emplace_back(tick, track.value_at(tick));
            change(draft.bones[track.bone_or_morph], keys);
            track = linear_track(track.bone_or_morph, channel, std::move(keys));
        }
    }
}

/// Weights that are all zero mean the vertex's first bone alone, and later files count in hundredths where Assimp takes
/// 255ths. That it gives a fourth bone the remainder cannot be undone.
void mend_milkshape_weights(DraftMesh& mesh, Draft& draft) {
    std::vector<float> sums(mesh.points.size());
    std::vector<int> counts(mesh.points.size());
    for (const DraftCluster& cluster : mesh.clusters) {
        for (size_t i = 0; i < cluster.points.size(); ++i) {
            sums.at(cluster.points[i]) += cluster.weights[i];
            ++counts.at(cluster.points[i]);
        }
    }
    for (DraftCluster& cluster : mesh.clusters) {
        for (size_t i = 0; i < cluster.points.size(); ++i) {
            const uint32_t point = cluster.points[i];
            cluster.weights[i] =
                sums[point] > 0 ? cluster.weights[i] / sums[point] : 1.0F / static_cast<float>(counts[point]);
        }
    }
    if (std::ranges::count(counts, 4) > 0)
        draft.warn("not-read", "the weights of vertices that have four bones may be wrong");
}

void mend_milkshape(Draft& draft) {
    // A key moves a joint along its own axes at rest, and Assimp adds it along the parent's.
    change_keys(draft, Channel::Translation, [](const Bone& bone, auto& keys) {
        for (auto& key : keys)
            key.second = {bone.rest.translation + bone.rest.rotation * (glm::vec3(key.second) - bone.rest.translation),
                          0};
    });
    for (DraftMesh& mesh : draft.meshes)
        mend_milkshape_weights(mesh, draft);
}

/// A key is a turn in the parent's space after those before it. Assimp takes it in the node's own.
void mend_3ds_turns(const Bone& bone, std::vector<std::pair<double, glm::vec4>>& keys) {
    if (bone.kind == BoneKind::Camera) // its keys are only a roll
        return;
    std::vector<std::pair<double, glm::vec4>> mended{keys[0]};
    for (size_t i = 1; i < keys.size(); ++i) {
        // Assimp negates w, so this sign tells a long turn from the short one the other way.
        const glm::quat step = -(glm::conjugate(to_rotation(keys[i - 1].second)) * to_rotation(keys[i].second));
        const glm::vec3 axis(step.x, step.y, step.z);
        const float angle = glm::length(axis) > 1e-6F ? 2 * std::atan2(glm::length(axis), step.w) : 0;
        const int pieces = angle > 3 && keys[i].first - keys[i - 1].first > 1 ? 3 : 1;
        const glm::quat before = to_rotation(mended.back().second);
        for (int piece = 1; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            const glm::quat turn = glm::angleAxis(static_cast<float>(angle * share), normalize_or(axis, {1, 0, 0}));
            mended.emplace_back(std::lerp(keys[i - 1].first, keys[i].first, share), to_track_value(turn * before));
        }
    }
    keys = std::move(mended);
}

void mend_texture_names(Draft& draft, std::string_view reader) {
    for (DraftTexture& texture : draft.textures) {
        if (texture.names.empty())
            continue;
        const std::string name = texture.names[0];
        if (reader == "blend" && name.starts_with("//")) { // the file's own folder
            texture.names[0].erase(0, 2);
        } else if (const std::vector<std::string_view> urls = split(name, "\""); reader == "x3d" && !urls.empty()) {
            texture.names.assign(urls.begin(), urls.end());
        }
    }
}

} // namespace

void mend(Conversion& conversion, std::string_view reader, std::string_view bytes) {
    Draft& draft = conversion.draft;
    if (reader == "blend" || reader == "3mf" || reader == "amf" || reader == "csm")
        draft.source.up = UpAxis::PlusZ;
    if (reader == "3mf" || reader == "csm")
        draft.source.meters_per_unit = 0.001;
    else if (reader == "amf")
        read_amf_unit(bytes, draft.source);
    else if (reader == "ogex")
        read_opengex_metrics(bytes, draft.source);
    else if (reader == "mdl" && bytes.starts_with("IDST"))
        mend_half_life(conversion, bytes);
    else if (reader == "ms3d")
        mend_milkshape(draft);
    else if (reader == "3ds")
        change_keys(draft, Channel::Rotation, mend_3ds_turns);
    else if (reader == "obj")
        unmark_obj_names(draft);
    else if (reader == "pmx")
        complete_pmx(bytes, draft);
    mend_texture_names(draft, reader);
}

} // namespace rigscope::assimp
