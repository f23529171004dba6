#pragma once

#include "model/model.h"

namespace rigscope {

/// False for a bone that does not inherit its parent's scale by the product, where that makes a difference.
bool can_move_pivot(const Model& model, int bone);

/// Moves a bone's pivot to a point of its own space, and its origin too, since that is what an engine turns about. Its
/// meshes, skins and children stay where they are, at rest and in every clip: a clip that turns the bone gains the
/// moves that keep it on its former path.
Model with_pivot(Model model, int bone, const glm::vec3& point);

} // namespace rigscope
