#pragma once

#include "model/bounds.h"
#include "model/skeleton.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rigscope {

/// A list of items for each point of a mesh, in two flat arrays. Both are empty if no point has any.
template <typename Item>
struct PerPoint {
    std::vector<uint32_t> starts; ///< one more than there are points
    std::vector<Item> items;

    bool empty() const { return items.empty(); }
    std::span<const Item> of(uint32_t point) const {
        if (empty())
            return {};
        return std::span(items).subspan(starts[point], starts[point + 1] - starts[point]);
    }
};

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};        ///< v runs up the image; of several sets, the one that its colour map uses
    glm::i8vec4 tangent{0}; ///< w is the bitangent's sign; zero where no normal map needs it
    glm::u8vec4 color{255}; ///< sRGB, with alpha
    uint32_t point = 0;     ///< the authored point: vertices split at a seam share its weights and morphs
};

/// A run of triangles with one material.
struct MeshPart {
    uint32_t first_index = 0;
    uint32_t index_count = 0;
    uint32_t material_slot = 0;
};

struct Joint {
    int bone = none;
    glm::mat4 mesh_to_bone{1};
};

struct Influence {
    uint32_t joint = 0;
    float weight = 0;
};

struct Skin {
    std::vector<Joint> joints;
    /// Strongest first, summing to 1. A point with none follows the bone that places the mesh.
    PerPoint<Influence> influences;
    /// For each point, from 0 (linear skinning) to 1 (dual quaternions). Empty means all linear.
    std::vector<float> dual_quaternion_share;
    // How the file had them, before import normalised them.
    uint32_t unnormalized_points = 0;
    float worst_weight_sum = 1;
};

/// One shape of a morph channel. A channel with in-betweens has several.
struct MorphTarget {
    int channel = 0;   ///< in Model::morphs
    float full_at = 1; ///< the channel's weight at which this shape applies alone; never 0
    float reach = 0;   ///< how far it moves any point, at most
};

struct MorphDelta {
    glm::vec3 position{0};
    uint32_t target = 0; ///< its shape, in Mesh::morph_targets
    glm::vec3 normal{0};
};

struct UvSet {
    std::string name;
    std::vector<glm::vec2> uvs; ///< for each vertex
};

struct Mesh {
    std::string name;
    std::vector<Vertex> vertices; ///< each is used by a triangle
    std::vector<uint32_t> indices;
    std::vector<MeshPart> parts; ///< one after another, over all of the indices; none is empty
    uint32_t point_count = 0;
    Skin skin;
    std::vector<MorphTarget> morph_targets; ///< sorted by channel, and then by `full_at`
    PerPoint<MorphDelta> morph_deltas;
    Bounds bounds;              ///< before any deformation
    std::vector<UvSet> uv_sets; ///< all of them, if there are several; otherwise the vertices have the only one
    /// For each vertex, as the file has them, or zero; empty if it has none. The vertices hold them rounded.
    std::vector<glm::vec4> authored_tangents;
    std::vector<glm::vec3> morph_tangents; ///< for each of the morph deltas; empty if the file has none

    bool deforms() const { return !skin.influences.empty() || !morph_deltas.empty(); }
    size_t triangle_count() const { return indices.size() / 3; }
};

/// The place in `Mesh::uv_sets` of the set with this name, or else 0.
inline size_t uv_set_of(const Mesh& mesh, std::string_view name) {
    for (size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        if (mesh.uv_sets[set].name == name)
            return set;
    }
    return 0;
}

/// A mesh hung on a bone. Several placements may share one mesh, and it has one triangle at least.
struct Placement {
    int mesh = 0;
    int bone = 0;
    glm::mat4 mesh_to_bone{1};  ///< FBX's geometric transform
    std::vector<int> materials; ///< for each material slot of the mesh
    /// The same for each of the model's variants; empty if none of them changes this mesh.
    std::vector<std::vector<int>> variant_materials;

    /// `variant` may be `none`.
    const std::vector<int>& materials_in(int variant) const {
        return variant == none || variant_materials.empty() ? materials : variant_materials[variant];
    }
};

} // namespace rigscope
