#pragma once

#include "scene/instance.h"

namespace rigscope {

/// The pose of one clip alone, or of `none`, without the user's edits.
void pose_clip(const Instance& instance, const Program& program, double time_seconds, Pose& pose);

/// The farthest that anything near a bone differs between two of its poses: its origin, or a point on one of its
/// axes at this distance.
float bone_distance(const glm::mat4& a, const glm::mat4& b, float reach);

} // namespace rigscope
