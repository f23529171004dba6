#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace rigscope {

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    bool empty() const { return low.x > high.x; }
    glm::vec3 center() const { return empty() ? glm::vec3(0) : low * 0.5F + high * 0.5F; }
    float diagonal() const { return empty() ? 0 : static_cast<float>(glm::length(glm::dvec3(high) - glm::dvec3(low))); }
    /// One of the eight corners; each bit of the number picks the high side of an axis.
    glm::vec3 corner(unsigned number) const {
        return glm::mix(low, high, glm::bvec3((number & 1U) != 0, (number & 2U) != 0, (number & 4U) != 0));
    }
    void include(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void include(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    bool operator==(const Bounds&) const = default;
};

/// The box around a box that has been moved.
inline Bounds transformed(const Bounds& bounds, const glm::mat4& matrix) {
    if (bounds.empty())
        return bounds;
    const glm::vec3 center(matrix * glm::vec4(bounds.center(), 1));
    const glm::vec3 half = (bounds.high - bounds.low) / 2.0F;
    const glm::vec3 reach(glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z);
    return {center - reach, center + reach};
}

} // namespace rigscope
