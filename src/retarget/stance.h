#pragma once

#include "pose/pose.h"
#include "retarget/humanoid.h"

namespace rigscope::retarget {

/// Where and how a humanoid stands in its file. The "body's space" has x to its left, y up and z in front, its origin
/// under the pelvis at the height of a standing ankle, and a leg's length as its unit.
struct Stance {
    glm::quat axes = no_rotation; ///< from the body's space to the model's
    glm::vec3 origin{0};
    float leg = 1;
    /// The most even pose that the file has, the bind pose or the rest pose, stood upright on that spot.
    Pose neutral;
    bool is_even = false; ///< whether that pose is symmetric, on straight legs

    glm::vec3 in_body_space(const glm::vec3& point) const { return glm::conjugate(axes) * (point - origin) / leg; }
    glm::vec3 in_model_space(const glm::vec3& point) const { return origin + axes * point * leg; }
};

/// The humanoid must be whole.
Stance stance_of(const Model& model, const Humanoid& humanoid);

} // namespace rigscope::retarget
