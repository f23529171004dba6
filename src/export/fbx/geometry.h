#pragma once

#include "export/fbx/file.h"

namespace rigscope::fbx_output {

/// A mesh as one Geometry object has it.
struct Geometry {
    const Mesh& mesh;
    ObjectId id = 0;
    glm::mat4 baked{1};           ///< the transform that its vertices have had
    std::vector<uint32_t> points; ///< the mesh's point for each control point; unused ones are left out

    glm::mat3 normal_matrix() const { return glm::transpose(inverse_or_identity(baked)); }
};

struct SkinnedPlacement {
    int placement = 0;
    Geometry geometry;
};

/// Adds their skins, and one bind pose for all.
void add_skins(File& file, const std::vector<SkinnedPlacement>& skinned);
void add_morphs(File& file, const Geometry& geometry);

} // namespace rigscope::fbx_output
