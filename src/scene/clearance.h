#pragma once

#include "pose/pose.h"

namespace rigscope {

/// How far a bone, with all that it carries, can turn about a world axis through its pivot before its outer part meets
/// the rest of the model: backwards (0 or less) and forwards, in degrees. It is ±360 if it meets nothing. What it meets
/// within `ignored_degrees` is taken to be what it rests on.
glm::vec2 free_turn_degrees(const Model& model, const Pose& pose, int bone, const glm::vec3& axis,
                            float ignored_degrees = 0);

} // namespace rigscope
