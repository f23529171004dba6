#pragma once

#include "export/gltf/materials.h"
#include "export/gltf/primitives.h"

namespace rigscope::gltf {

/// Placements that one node can hold: a single one, or copies of one mesh on one bone.
using PlacementGroup = std::vector<const Placement*>;

/// In the order of their first placements.
std::vector<PlacementGroup> group_placements(const Model& model);

/// Adds meshes to a document, with their materials. Placements that look alike share a mesh, and those that differ
/// only in their materials share its vertices.
class MeshWriter {
public:
    explicit MeshWriter(Document& document) : document_(document), materials_(document) {}

    /// A node's "mesh" and, for several placements, their transforms. A single mesh without a skin takes its geometric
    /// transform into its vertices.
    Json node_members(const Model& model, const PlacementGroup& group, const FlatSkin& skin);

private:
    /// The part, its matrix, its skin's slots, and what its materials need.
    using GeometryKey = std::tuple<const MeshPart*, std::vector<float>, std::vector<uint16_t>, VertexNeeds>;

    Json primitive_for(const Model& model, const Placement& placement, const MeshPart& part, const glm::mat4& to_node,
                       const FlatSkin& skin);
    Json variant_mappings(const Model& model, const Placement& placement, const MeshPart& part);
    Json instance_attributes(const PlacementGroup& group);

    Document& document_;
    MaterialWriter materials_;
    std::map<GeometryKey, Json> geometries_;
};

} // namespace rigscope::gltf
