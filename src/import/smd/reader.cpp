#include "import/smd/reader.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "import/limits.h"
#include "import/shader_material.h"
#include "import/smd/file.h"
#include "import/word_reader.h"
#include "os/path.h"

#include <algorithm>

namespace rigscope::smd {
namespace {

/// The format states no rate. Scenes count its frames at this one.
constexpr double frames_per_second = 25;

/// The bone of each node's number.
using BonesByNumber = std::map<int, int>;

BonesByNumber add_bones(const File& file, Draft& draft) {
    BonesByNumber bones;
    for (const auto& [number, node] : file.nodes)
        bones[number] =
            append(draft.bones, Bone{.name = node.name,
                                     .kind = BoneKind::Joint,
                                     .rest = node.frames.empty() ? BoneTransform() : node.frames[0].transform});
    for (const auto& [number, node] : file.nodes) {
        if (node.parent < 0)
            continue;
        if (bones.contains(node.parent))
            draft.bones[bones[number]].parent = bones[node.parent];
        else
            draft.warn("bad-index", std::format("node '{}' has no valid parent, and was made a root", node.name), 1,
                       bones[number]);
    }
    return bones;
}

/// Parents may stand after their children, or in a cycle, which finishing cuts.
std::vector<glm::mat4> rest_matrices(const std::vector<Bone>& bones) {
    std::vector<glm::mat4> world(bones.size(), glm::mat4(1));
    std::vector<bool> reached(bones.size(), false);
    for (int start = 0; start < std::ssize(bones); ++start) {
        std::vector<int> chain;
        int above = start;
        for (; above != none && !reached[above]; above = bones[above].parent) {
            reached[above] = true;
            chain.push_back(above);
        }
        glm::mat4 matrix = above == none ? glm::mat4(1) : world[above];
        for (; !chain.empty(); chain.pop_back())
            world[chain.back()] = matrix *= to_matrix(bones[chain.back()].rest);
    }
    return world;
}

void add_mesh(File& file, const BonesByNumber& bones, TextureFinder& finder, Draft& draft) {
    const std::vector<glm::mat4> world = rest_matrices(draft.bones);
    Placement placement{.bone = append(draft.bones, Bone{})};
    for (auto& [number, cluster] : file.clusters) {
        if (!bones.contains(number)) {
            draft.warn("missing-bone",
                       std::format("dropped the weights of node {}, which the file does not have", number));
            continue;
        }
        cluster.joint = {bones.at(number), inverse_or_identity(world[bones.at(number)])};
        file.mesh.clusters.push_back(std::move(cluster));
    }
    for (const std::string& name : file.materials) {
        const int material = add_shader_material(name, finder, draft);
        draft.materials[material].material.name = std::format("Texture_{}", material); // as scenes know it
        placement.materials.push_back(material);
    }
    placement.mesh = append(draft.meshes, std::move(file.mesh));
    draft.placements.push_back(std::move(placement));
}

/// A frame that leaves a node out leaves it where it was.
std::vector<BoneFrame> held_frames(const Node& node, const std::vector<double>& times) {
    std::vector<BoneFrame> frames;
    for (const BoneFrame& frame : node.frames) {
        const auto time = std::ranges::lower_bound(times, frame.tick);
        if (!frames.empty() && time != times.begin() && frames.back().tick < time[-1] - times[0])
            frames.push_back({time[-1] - times[0], frames.back().transform});
        frames.push_back({frame.tick - times[0], frame.transform});
    }
    return frames;
}

/// Nodes that `bones` lacks are left out.
void add_clip(std::string name, const File& file, const BonesByNumber& bones, Draft& draft) {
    if (file.times.empty())
        return;
    DraftClip clip = clip_of_frames(std::move(name), static_cast<size_t>(file.times.back() - file.times[0]) + 1,
                                    frames_per_second, draft);
    for (const auto& [number, bone] : bones)
        add_frame_tracks(bone, held_frames(file.nodes.at(number), file.times), clip);
    draft.clips.push_back(std::move(clip));
}

std::string read_other_file(const std::filesystem::path& path, const ImportObserver& observer, Draft& draft) {
    draft.source.other_files.push_back(os::path_to_utf8(path));
    Result<std::string> bytes = read_file(path, limits::file_bytes.most);
    if (!bytes)
        throw ReadError("it cannot be opened");
    observer.on_more_input(bytes->size());
    return without_byte_order_mark(std::move(*bytes));
}

void add_clip_of_other(const std::string& name, const File& other, Draft& draft) {
    std::map<std::string, int> free_bones;
    for (int bone = 0; bone < std::ssize(draft.bones); ++bone)
        free_bones.emplace(draft.bones[bone].name, bone);
    BonesByNumber bones;
    for (const auto& [number, node] : other.nodes) {
        if (const auto bone = free_bones.extract(node.name))
            bones[number] = bone.mapped();
    }
    if (const size_t lost = other.nodes.size() - bones.size(); lost > 0)
        draft.warn("channel-without-bone",
                   std::format("clip '{}': dropped the motion of {} that the model does not have", name,
                               counted(lost, "node")),
                   lost);
    for (const Warning& warning : other.warnings)
        draft.warn(warning.code, std::format("clip '{}': {}", name, warning.message), warning.count);
    add_clip(name, other, bones, draft);
}

/// Each line of the list is "FILE" or "NAME FILE".
void add_listed_clips(const std::filesystem::path& list, TextureFinder& finder, const ImportObserver& observer,
                      Draft& draft) {
    const auto attempt = [&](std::string_view file, const auto& step) {
        try {
            step();
        } catch (const ReadError& error) {
            draft.warn("not-read", std::format("the clips of '{}' were not read: {}", file,
                                               printable(decode_string(error.what()))));
        }
    };
    std::string text;
    attempt(shown(list), [&] { text = read_other_file(list, observer, draft); });
    for (const std::string_view line : split(text, "\r\n")) {
        const std::vector<std::string_view> words = split(line, " \t");
        if (words.empty())
            continue;
        const std::string file(words.size() > 1 ? words[1] : words[0]);
        attempt(file, [&] {
            const std::optional<std::filesystem::path> path = finder.find_as_named(decode_string(std::string(file)));
            if (!path)
                throw ReadError("there is no such file");
            add_clip_of_other(words.size() > 1 ? std::string(words[0])
                                               : os::path_to_utf8(os::path_from_utf8(file).stem()),
                              parse(read_other_file(*path, observer, draft)), draft);
        });
    }
}

} // namespace

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    const std::string extension = lower_extension(path);
    WordReader words(start, "");
    return extension == ".smd" || extension == ".vta" ||
           (words.accept("version") && words.accept("1") && words.accept("nodes"));
}

Draft read(std::string_view text, const std::filesystem::path& path, const ImportOptions& options,
           const ImportObserver& observer) {
    File file = parse(text);
    Draft draft{.source = {"SMD", std::to_string(file.version), "rigscope", UpAxis::PlusZ}};
    draft.warnings = std::move(file.warnings);
    TextureFinder finder(path, options.texture_folders);
    const BonesByNumber bones = add_bones(file, draft);
    add_clip("", file, bones, draft);
    if (const auto list = finder.find_as_named(decode_path(path.stem()) + "_animation.txt"))
        add_listed_clips(*list, finder, observer, draft);
    if (!file.mesh.points.empty())
        add_mesh(file, bones, finder, draft);
    return draft;
}

} // namespace rigscope::smd
