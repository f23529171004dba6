#include "model/transform.h"

#include <array>
#include <cmath>

namespace rigscope {
namespace {

glm::ivec3 axes_of(EulerOrder order) {
    constexpr std::array<glm::ivec3, 6> axes{{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    return axes.at(static_cast<size_t>(order));
}

glm::dvec3 any_perpendicular(const glm::dvec3& unit) {
    const glm::dvec3 other = std::abs(unit.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    return glm::normalize(other - unit * glm::dot(other, unit));
}

/// Right-handed unit axes by Gram-Schmidt. Columns that a zero scale has flattened are rebuilt from the others.
glm::dmat3 orthonormal_axes(const glm::dmat3& linear) {
    glm::dmat3 axes(1);
    std::array<int, 2> found{};
    size_t count = 0;
    for (int column = 0; column < 3 && count < 2; ++column) {
        glm::dvec3 axis = linear[column];
        if (count == 1)
            axis -= axes[found[0]] * glm::dot(axis, axes[found[0]]);
        if (glm::length(axis) > 1e-7 * glm::length(linear[column])) {
            axes[column] = glm::normalize(axis);
            found.at(count++) = column;
        }
    }
    if (count == 0)
        return axes;
    if (count == 1) {
        found[1] = (found[0] + 1) % 3;
        axes[found[1]] = any_perpendicular(axes[found[0]]);
    }
    const int last = 3 - found[0] - found[1];
    axes[last] = glm::cross(axes[(last + 1) % 3], axes[(last + 2) % 3]);
    return axes;
}

glm::dmat3 least_turned_mirror(const glm::dmat3& axes) {
    // `axes` has the mirror in z. Negating two columns moves it to x, to y, or to all three.
    glm::dmat3 best = axes;
    for (int kept = 0; kept < 3; ++kept) {
        glm::dmat3 candidate = -axes;
        candidate[kept] = axes[kept];
        if (candidate[0].x + candidate[1].y + candidate[2].z > best[0].x + best[1].y + best[2].z + 1e-6)
            best = candidate;
    }
    return best;
}

glm::dvec3 unwound(const glm::dvec3& degrees, const glm::dvec3& near_degrees) {
    return degrees + 360.0 * glm::round((near_degrees - degrees) / 360.0);
}

} // namespace

glm::mat4 to_matrix(const BoneTransform& transform) {
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    const glm::vec3& shear = transform.shear;
    return {glm::vec4(axes[0] * transform.scale.x, 0), glm::vec4((axes[1] + axes[0] * shear.x) * transform.scale.y, 0),
            glm::vec4((axes[2] + axes[0] * shear.y + axes[1] * shear.z) * transform.scale.z, 0),
            glm::vec4(transform.translation + axes * transform.origin, 1)};
}

BoneTransform decompose(const glm::mat4& matrix) {
    const glm::dmat3 linear{glm::mat3(matrix)};
    glm::dmat3 axes = orthonormal_axes(linear);
    if (glm::determinant(linear) < 0)
        axes = least_turned_mirror(axes);
    const glm::dmat3 upper = glm::transpose(axes) * linear;
    const auto shear = [&](int column, int row) {
        const double amount = upper[column][column] == 0 ? 0 : upper[column][row] / upper[column][column];
        return std::abs(amount) < 1e-6 ? 0.0F : static_cast<float>(amount);
    };
    return {.translation = glm::vec3(matrix[3]),
            .rotation = glm::quat(glm::normalize(glm::quat_cast(axes))),
            .scale = glm::vec3(upper[0][0], upper[1][1], upper[2][2]),
            .shear = {shear(1, 0), shear(2, 0), shear(2, 1)}};
}

glm::dquat from_euler_degrees(const glm::dvec3& degrees, EulerOrder order) {
    glm::dquat rotation(1, 0, 0, 0);
    const glm::ivec3 axes = axes_of(order);
    for (int step = 0; step < 3; ++step) {
        if (degrees[axes[step]] == 0)
            continue;
        glm::dvec3 axis(0);
        axis[axes[step]] = 1;
        rotation = glm::angleAxis(glm::radians(degrees[axes[step]]), axis) * rotation;
    }
    return rotation;
}

glm::dvec3 to_euler_degrees(const glm::dquat& rotation, const glm::dvec3& near_degrees, EulerOrder order) {
    const glm::ivec3 axes = axes_of(order);
    const int i = axes[0];
    const int j = axes[1];
    const int k = axes[2];
    const double parity = (i + 1) % 3 == j ? 1 : -1;
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(rotation));
    const double sine = -parity * m[i][k];
    const double cosine = std::hypot(m[i][i], m[i][j]);

    glm::dvec3 angles;
    angles[j] = glm::degrees(std::atan2(sine, cosine));
    if (cosine < 1e-6) { // gimbal lock: the first and last axes coincide, so the last keeps its angle
        angles[k] = near_degrees[k];
        angles[i] = glm::degrees(std::atan2(-parity * m[k][j], m[j][j])) + parity * sine * angles[k];
        return unwound(angles, near_degrees);
    }
    angles[i] = glm::degrees(std::atan2(parity * m[j][k], m[k][k]));
    angles[k] = glm::degrees(std::atan2(parity * m[i][j], m[i][i]));
    glm::dvec3 twin = angles + 180.0;
    twin[j] = 180 - angles[j];
    angles = unwound(angles, near_degrees);
    twin = unwound(twin, near_degrees);
    return glm::distance(twin, near_degrees) < glm::distance(angles, near_degrees) ? twin : angles;
}

glm::quat interpolate(const glm::quat& from, const glm::quat& to, float fraction) {
    return glm::normalize(glm::slerp(from, to, fraction));
}

glm::quat in_frame(const glm::mat3& axes, const glm::quat& turn) {
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const glm::vec3 solved = normalize_or(glm::inverse(glm::dmat3(axes)) * glm::dvec3(axis), glm::vec3(0));
    return glm::normalize(
        glm::quat(turn.w, solved * glm::length(axis) * (glm::determinant(glm::dmat3(axes)) < 0 ? -1.0F : 1.0F)));
}

float radians_between(const glm::quat& a, const glm::quat& b) {
    const glm::quat difference = glm::conjugate(a) * b;
    return 2 * std::atan2(glm::length(glm::vec3(difference.x, difference.y, difference.z)), std::abs(difference.w));
}

glm::vec3 normalize_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const double length = glm::length(glm::dvec3(vector));
    return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(vector) / length) : fallback;
}

glm::mat4 inverse_or_identity(const glm::mat4& matrix) {
    const glm::mat4 inverse(glm::inverse(glm::dmat4(matrix)));
    return is_finite(inverse) ? inverse : glm::mat4(1);
}

} // namespace rigscope
