#pragma once

#include "export/gltf/document.h"

namespace rigscope::gltf {

/// A skin as glTF needs it: each bone once, and a joint for the vertices that have no weights.
struct FlatSkin {
    FlatSkin(const Model& model, const Placement& placement, Document& document);

    std::vector<Joint> joints;   ///< empty for a mesh without weights
    std::vector<uint16_t> slots; ///< for each of the mesh's own joints, and last for no joint
    size_t most_influences = 0;
};

/// What the vertices must have for their materials, whether or not they were authored with it.
struct VertexNeeds {
    bool uvs = false;
    bool tangents = false;

    void include(const Material& material);
    // NOLINTNEXTLINE(readability-implicit-bool-conversion): clang-tidy 14 sees one in a defaulted comparison of flags
    auto operator<=>(const VertexNeeds&) const = default;
};

/// A primitive's "attributes", "indices" and "targets", with its vertices moved by `to_node`.
Json add_geometry(Document& document, const Mesh& mesh, const MeshPart& part, const glm::mat4& to_node,
                  const FlatSkin& skin, VertexNeeds needs);

} // namespace rigscope::gltf
