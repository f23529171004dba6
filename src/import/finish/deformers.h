#pragma once

#include "import/draft.h"

namespace rigscope {

/// Gathers the clusters' weights by point and normalises them. Returns how many weights were invalid.
size_t finish_skin(const DraftMesh& draft, Mesh& mesh);

/// Gathers the shapes' deltas by point. The mesh must have its triangles. Returns how many deltas were invalid.
size_t finish_morphs(DraftMesh& draft, Mesh& mesh);

} // namespace rigscope
