#pragma once

#include "import/draft.h"

#include <span>

namespace rigscope {

/// What the materials in one slot ask of the vertices.
struct SlotNeeds {
    std::optional<std::string> uv_set;    ///< for the vertices to hold
    std::optional<TextureUse> normal_map; ///< that the tangents are for
};

struct MeshRepairs {
    size_t bad_points = 0;
    size_t bad_faces = 0;
    size_t lines_and_dots = 0;
    size_t bad_weights = 0;
    size_t bad_deltas = 0;
};

/// Triangulates and welds a mesh, and groups its triangles by material slot.
Mesh finish_mesh(DraftMesh draft, std::span<const SlotNeeds> slots, MeshRepairs& repairs);

std::vector<Warning> warnings_for(const MeshRepairs& repairs, const std::string& mesh_name);

} // namespace rigscope
