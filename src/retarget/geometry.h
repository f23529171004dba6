#pragma once

#include "model/transform.h"

namespace rigscope::retarget {

// A body's own axes.
inline constexpr glm::vec3 leftward{1, 0, 0};
inline constexpr glm::vec3 upward{0, 1, 0};
inline constexpr glm::vec3 forward{0, 0, 1};

/// Zero where there is no direction.
inline glm::vec3 unit(const glm::vec3& vector) {
    return normalize_or(vector, glm::vec3(0));
}

/// The part of a vector that is square to a unit axis.
inline glm::vec3 across(const glm::vec3& vector, const glm::vec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

float degrees_apart(const glm::vec3& a, const glm::vec3& b);

/// The least turn that takes one direction to another; none if either is zero.
glm::quat swing(const glm::vec3& from, const glm::vec3& to);

/// The turn about a unit axis that brings one direction nearest to another, in radians.
float radians_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to);

/// The turn that takes `leftward` to `left`, and `upward` as near to `up` as it then can.
glm::quat frame_of(const glm::vec3& left, const glm::vec3& up);

/// A matrix without its scale. A mirror counts as a scale of -1 on all three axes, which leaves every turn as it is.
glm::quat rotation_of(const glm::mat3& axes);

/// Of the six along x, y and z.
glm::vec3 nearest_axis(const glm::vec3& direction);

} // namespace rigscope::retarget
