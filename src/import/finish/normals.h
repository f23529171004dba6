#pragma once

#include "import/draft.h"

namespace rigscope {

/// A normal for each corner: smooth, except across edges sharper than 60°. The faces must be valid.
CornerAttribute<glm::vec3> compute_normals(const DraftMesh& mesh);

/// Fills in the tangents of the vertices that a part uses, unless all of them are authored. They run along the
/// map's image, however its transform has turned or mirrored that.
void compute_tangents(Mesh& mesh, const MeshPart& part, const TextureUse& normal_map);

/// Gives each vertex that has an authored tangent that one.
void round_authored_tangents(Mesh& mesh);

/// Gives each shape without normal deltas the change in its points' smooth normals. Their points must be valid.
void compute_normal_deltas(const Mesh& mesh, std::span<const glm::vec3> points, std::span<DraftShape> shapes);

} // namespace rigscope
