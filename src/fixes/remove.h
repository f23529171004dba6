#pragma once

#include "model/model.h"

namespace rigscope {

/// Without the mesh, its placements, its morphs and their keys. Its bones stay.
Model without_mesh(Model model, int mesh);

/// For each bone, whether it or a bone below it is one of `wanted`, holds a mesh, has weights or has a humanoid's
/// role. In a model without meshes, keys count too.
std::vector<bool> needed_bones(const Model& model, std::vector<bool> wanted);

/// With only the bones that stay, which must be one at least, and include the parent of each and all `needed_bones`
/// that hold a mesh or have weights.
Model with_only_bones(Model model, const std::vector<bool>& stays);

} // namespace rigscope
