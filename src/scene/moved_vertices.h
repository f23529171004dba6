#pragma once

#include "pose/pose.h"

namespace rigscope {

/// The visible vertices that hang on the subtree of `root` or follow it most, in the world.
std::vector<glm::vec3> vertices_moved_by(const Model& model, const Pose& pose, int root);

} // namespace rigscope
