#include "import/md5/reader.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "import/limits.h"
#include "import/md5/animation.h"
#include "import/shader_material.h"
#include "os/path.h"

#include <map>

namespace rigscope::md5 {
namespace {

// Scenes know a mesh file's joints by paths that begin with these two bones.
constexpr int mesh_bone = 0;
constexpr int hierarchy_bone = 1;
constexpr int first_joint = 2;

struct SurfaceVertex {
    glm::vec2 uv;
    int first_weight;
    int weight_count;
};

struct Weight {
    int joint;
    float share;
    glm::vec3 offset; ///< in the joint's space
};

/// One `mesh` of the file. Its items are kept by the numbers that it gives them.
struct Surface {
    std::string shader;
    std::map<int, SurfaceVertex> vertices;
    std::map<int, Weight> weights;
    std::vector<glm::ivec3> triangles;
};

/// Returns each joint's matrix in the model's space.
std::vector<glm::mat4> read_joints(WordReader& words, Draft& draft) {
    std::vector<glm::mat4> binds;
    words.expect("{");
    while (!words.accept("}")) {
        limits::check(limits::bones, binds.size() + 1);
        std::string name = words.name();
        const int parent = read_parent(words, binds.size());
        BoneTransform rest = to_transform(read_joint_numbers(words));
        binds.push_back(to_matrix(rest));
        if (parent != none)
            rest = decompose(inverse_or_identity(binds[parent]) * binds.back());
        draft.bones.push_back({.name = std::move(name),
                               .parent = parent == none ? hierarchy_bone : first_joint + parent,
                               .kind = BoneKind::Joint,
                               .rest = {.translation = rest.translation, .rotation = rest.rotation}});
    }
    return binds;
}

SurfaceVertex read_vertex(WordReader& words) {
    words.expect("(");
    const glm::vec2 uv{words.number(), 1 - words.number()};
    words.expect(")");
    return {uv, words.integer(), words.integer()};
}

Surface read_surface(WordReader& words) {
    Surface surface;
    words.expect("{");
    while (!words.accept("}")) {
        if (words.accept("vert")) {
            const int index = words.integer();
            surface.vertices[index] = read_vertex(words);
        } else if (words.accept("tri")) {
            words.integer();
            const std::array corners{words.integer(), words.integer(), words.integer()};
            surface.triangles.emplace_back(corners[0], corners[2], corners[1]); // the file's run clockwise
        } else if (words.accept("weight")) {
            const int index = words.integer();
            surface.weights[index] = {words.integer(), static_cast<float>(words.number()),
                                      read_bracketed_vector(words)};
        } else if (words.accept("shader")) {
            surface.shader = words.name();
        } else if (words.accept("name")) {
            words.name();
        } else if (words.accept("numverts") || words.accept("numtris") || words.accept("numweights")) {
            words.integer();
        } else {
            words.refuse("shader, vert, tri, weight or '}'");
        }
    }
    return surface;
}

/// Joins the file's surfaces into one mesh, with a material slot for each.
class MeshBuilder {
public:
    explicit MeshBuilder(std::vector<glm::mat4> binds) : binds_(std::move(binds)) {
        mesh_.uv_sets.push_back({"0"});
        for (int joint = 0; joint < std::ssize(binds_); ++joint)
            mesh_.clusters.push_back({{first_joint + joint, inverse_or_identity(binds_[joint])}});
    }

    void add(const Surface& surface, uint32_t slot) {
        if (slot == 0) // the name by which scenes know it
            mesh_.name = surface.shader + ".msh";
        std::map<int, uint32_t> points;
        for (const auto& [index, vertex] : surface.vertices) {
            points[index] = static_cast<uint32_t>(mesh_.points.size());
            add_point(surface, vertex);
        }
        for (const glm::ivec3& triangle : surface.triangles) {
            mesh_.face_sizes.push_back(3);
            mesh_.face_slots.push_back(slot);
            for (const int corner : {triangle.x, triangle.y, triangle.z})
                mesh_.corner_points.push_back(points.contains(corner) ? points[corner] : UINT32_MAX);
        }
    }

    DraftMesh finish(Draft& draft) && {
        if (lost_weights_ > 0)
            draft.warn("bad-index",
                       std::format("dropped {} that the file does not have, or whose joint it does not have",
                                   counted(lost_weights_, "skin weight")),
                       lost_weights_, mesh_bone);
        Bounds bounds;
        for (const glm::vec3& point : mesh_.points)
            bounds.include(point);
        if (widest_spread_ > 0.002F * bounds.diagonal())
            draft.warn(
                "not-read",
                std::format("the weights of a vertex place it up to {:.3g} units apart; it is skinned from their "
                            "mean, which is exact only at rest",
                            widest_spread_),
                1, mesh_bone);
        std::erase_if(mesh_.clusters, [](const DraftCluster& cluster) { return cluster.points.empty(); });
        return std::move(mesh_);
    }

private:
    void add_point(const Surface& surface, const SurfaceVertex& vertex) {
        const auto point = static_cast<uint32_t>(mesh_.points.size());
        glm::vec3 position(0);
        std::optional<glm::vec3> first_place;
        int used = 0;
        for (auto entry = surface.weights.lower_bound(vertex.first_weight);
             entry != surface.weights.end() && int64_t{entry->first} - vertex.first_weight < vertex.weight_count;
             ++entry) {
            const Weight& weight = entry->second;
            limits::check(limits::skin_weights, ++weight_count_);
            if (weight.joint < 0 || weight.joint >= std::ssize(binds_))
                continue;
            ++used;
            const glm::vec3 place = transform_point(binds_[weight.joint], weight.offset);
            position += place * weight.share;
            if (weight.share > 0) {
                first_place = first_place.value_or(place);
                widest_spread_ = std::max(widest_spread_, glm::distance(*first_place, place));
            }
            mesh_.clusters[weight.joint].points.push_back(point);
            mesh_.clusters[weight.joint].weights.push_back(weight.share);
        }
        lost_weights_ += static_cast<size_t>(std::max(vertex.weight_count, 0) - used);
        mesh_.points.push_back(position);
        mesh_.uv_sets[0].uvs.values.push_back(vertex.uv);
    }

    std::vector<glm::mat4> binds_;
    DraftMesh mesh_;
    size_t weight_count_ = 0;
    size_t lost_weights_ = 0;
    float widest_spread_ = 0;
};

void read_mesh(WordReader& words, TextureFinder& finder, Draft& draft) {
    draft.bones = {{.name = "<MD5_Mesh>"}, {.name = "<MD5_Hierarchy>"}};
    int stated_surfaces = 0;
    while (!words.accept("joints")) {
        if (words.accept("numMeshes"))
            stated_surfaces = words.integer();
        else if (words.accept("numJoints"))
            words.integer();
        else
            words.refuse("numJoints, numMeshes or joints");
    }
    MeshBuilder builder(read_joints(words, draft));
    Placement placement{.bone = mesh_bone};
    while (!words.at_end()) {
        words.expect("mesh");
        const Surface surface = read_surface(words);
        --stated_surfaces;
        if (surface.triangles.empty())
            continue;
        builder.add(surface, static_cast<uint32_t>(placement.materials.size()));
        placement.materials.push_back(add_shader_material(surface.shader, finder, draft));
    }
    if (stated_surfaces > 0)
        draft.warn("cut-short", std::format("the file ends {} early",
                                            counted(static_cast<size_t>(stated_surfaces), "mesh", "meshes")));
    if (placement.materials.empty())
        return;
    placement.mesh = append(draft.meshes, std::move(builder).finish(draft));
    draft.placements.push_back(std::move(placement));
}

/// Joints are paired by name; those of one name, in their order.
void adopt_clip(Draft animation, Draft& draft) {
    std::multimap<std::string, int> free_bones;
    for (int bone = first_joint; bone < std::ssize(draft.bones); ++bone)
        free_bones.emplace(draft.bones[bone].name, bone);
    std::vector<int> paired;
    std::vector<std::string> unpaired;
    for (const Bone& joint : animation.bones) {
        const auto found = free_bones.lower_bound(joint.name);
        const bool exists = found != free_bones.end() && found->first == joint.name;
        paired.push_back(exists ? free_bones.extract(found).mapped() : none);
        if (!exists)
            unpaired.push_back(joint.name);
    }
    DraftClip& clip = draft.clips.emplace_back(std::move(animation.clips[0]));
    for (DraftTrack& track : clip.tracks)
        track.bone_or_morph = paired[track.bone_or_morph];
    std::erase_if(clip.tracks, [](const DraftTrack& track) { return track.bone_or_morph == none; });
    draft.warnings.insert(draft.warnings.end(), animation.warnings.begin(), animation.warnings.end());
    if (!unpaired.empty())
        draft.warn("channel-without-bone",
                   std::format("dropped the motion of {} that the mesh does not have, such as '{}'",
                               counted(unpaired.size(), "joint"), unpaired[0]),
                   unpaired.size());
}

void add_clip_of(const std::filesystem::path& path, const ImportObserver& observer, Draft& draft) {
    draft.source.other_files.push_back(os::path_to_utf8(path));
    try {
        Result<std::string> bytes = read_file(path, limits::file_bytes.most);
        if (!bytes)
            throw ReadError("it cannot be opened");
        observer.on_more_input(bytes->size());
        const std::string text = without_byte_order_mark(std::move(*bytes));
        WordReader words(text, punctuation);
        Draft animation;
        read_header(words);
        read_animation(words, animation);
        adopt_clip(std::move(animation), draft);
    } catch (const ReadError& error) {
        draft.warn("not-read",
                   std::format("the clip in {} was not read: {}", shown(path), printable(decode_string(error.what()))));
    }
}

bool is_animation(WordReader words) {
    if (words.accept("numJoints"))
        words.integer();
    return words.accept("numFrames") || words.accept("frameRate") || words.accept("numAnimatedComponents") ||
           words.accept("hierarchy");
}

} // namespace

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    const std::string extension = lower_extension(path);
    return extension == ".md5mesh" || extension == ".md5anim" ||
           (extension != ".md5camera" && WordReader(start, punctuation).accept("MD5Version"));
}

Draft read(std::string_view text, const std::filesystem::path& path, const ImportOptions& options,
           const ImportObserver& observer) {
    WordReader words(text, punctuation);
    read_header(words);
    Draft draft{.source = {.format_version = "10", .reader = "rigscope", .up = UpAxis::PlusZ}};
    if (is_animation(words)) {
        draft.source.format = "MD5ANIM";
        read_animation(words, draft);
        return draft;
    }
    draft.source.format = "MD5MESH";
    TextureFinder finder(path, options.texture_folders);
    read_mesh(words, finder, draft);
    if (const auto beside = finder.find_as_named(decode_path(path.stem()) + ".md5anim"))
        add_clip_of(*beside, observer, draft);
    return draft;
}

} // namespace rigscope::md5
