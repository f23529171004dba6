#include "retarget/geometry.h"

#include <cmath>

namespace rigscope::retarget {
namespace {

glm::vec3 any_square_to(const glm::vec3& direction) {
    return unit(glm::cross(direction, std::abs(direction.y) < 0.9F ? upward : leftward));
}

} // namespace

float degrees_apart(const glm::vec3& a, const glm::vec3& b) {
    const glm::vec3 from = unit(a);
    const glm::vec3 to = unit(b);
    return glm::degrees(std::atan2(glm::length(glm::cross(from, to)), glm::dot(from, to)));
}

glm::quat swing(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = unit(from);
    const glm::vec3 b = unit(to);
    const float cosine = glm::dot(a, b);
    if (cosine < -0.999999F)
        return {0, any_square_to(a)};
    return glm::normalize(glm::quat(1 + cosine, glm::cross(a, b)));
}

float radians_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = unit(across(from, axis));
    const glm::vec3 b = unit(across(to, axis));
    return a == glm::vec3(0) || b == glm::vec3(0) ? 0 : std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b));
}

glm::quat frame_of(const glm::vec3& left, const glm::vec3& up) {
    const glm::vec3 x = normalize_or(left, leftward);
    glm::vec3 z = unit(glm::cross(x, unit(up)));
    if (z == glm::vec3(0))
        z = any_square_to(x);
    return glm::normalize(glm::quat_cast(glm::mat3(x, glm::cross(z, x), z)));
}

glm::quat rotation_of(const glm::mat3& axes) {
    const float sign = glm::determinant(glm::dmat3(axes)) < 0 ? -1 : 1;
    return frame_of(axes[0] * sign, axes[1] * sign);
}

glm::vec3 nearest_axis(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.z >= size.x ? 2 : 0;
    glm::vec3 nearest(0);
    nearest[axis] = direction[axis] < 0 ? -1 : 1;
    return nearest;
}

} // namespace rigscope::retarget
