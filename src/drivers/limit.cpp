#include "drivers/drivers.h"
#include <algorithm>

namespace rigscope {

glm::vec3 angles_within(const Limit& limit, const glm::quat& rest, const glm::quat& rotation) {
    const glm::dvec3 middle = (limit.low_degrees + limit.high_degrees) / 2.0F;
    const glm::dvec3 first = to_euler_degrees(glm::conjugate(rest) * rotation, middle);
    glm::dvec3 twin(first.x + 180, 180 - first.y, first.z + 180);
    twin += 360.0 * glm::round((middle - twin) / 360.0);
    const auto excess = [&](const glm::vec3& angles) {
        return glm::distance(angles, glm::clamp(angles, limit.low_degrees, limit.high_degrees));
    };
    // With x and z both free, the twin would pass off a half turn about y as no turn about it.
    const glm::vec3 span = limit.high_degrees - limit.low_degrees;
    return std::min(span.x, span.z) < 180 && excess(twin) < 0.1F * excess(first) ? twin : first;
}

glm::quat limited(const Limit& limit, const glm::quat& rest, const glm::quat& rotation) {
    const glm::vec3 angles = angles_within(limit, rest, rotation);
    const glm::vec3 allowed = glm::clamp(angles, limit.low_degrees, limit.high_degrees);
    return allowed == angles ? rotation : rest * glm::quat(from_euler_degrees(allowed));
}

} // namespace rigscope
