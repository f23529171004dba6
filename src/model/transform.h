#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstdint>

namespace rigscope {

inline constexpr glm::quat no_rotation{1, 0, 0, 0};

/// A bone relative to its parent: bone_to_parent = T(translation) · R(rotation) · T(origin) · shear · S(scale).
/// Keeping the pivot apart from the origin lets a rotation be edited and interpolated about the authored point.
struct BoneTransform {
    glm::vec3 translation{0}; ///< the pivot, in the parent's space
    glm::quat rotation = no_rotation;
    glm::vec3 scale{1};
    glm::vec3 origin{0}; ///< from the pivot to the bone's origin, along the turned axes
    glm::vec3 shear{0};  ///< x by y, x by z, y by z; only matrices from files have any

    bool operator==(const BoneTransform&) const = default;
};

glm::mat4 to_matrix(const BoneTransform& transform);

/// The transform that gives this affine matrix. A mirror goes to whichever scales leave the smallest rotation.
BoneTransform decompose(const glm::mat4& matrix);

/// The axes in the order that their turns are applied.
enum class EulerOrder : uint8_t { XYZ, XZY, YZX, YXZ, ZXY, ZYX };

glm::dquat from_euler_degrees(const glm::dvec3& degrees, EulerOrder order = EulerOrder::XYZ);

/// Of all the angles that give this rotation, those closest to `near_degrees`.
glm::dvec3 to_euler_degrees(const glm::dquat& rotation, const glm::dvec3& near_degrees = glm::dvec3(0),
                            EulerOrder order = EulerOrder::XYZ);

/// Spherical interpolation along the shorter arc.
glm::quat interpolate(const glm::quat& from, const glm::quat& to, float fraction);

/// The turn along these axes that equals a turn in the space around them. It is exact unless they are unevenly scaled.
glm::quat in_frame(const glm::mat3& axes, const glm::quat& turn);

/// The angle between two rotations, exact for tiny angles too.
float radians_between(const glm::quat& a, const glm::quat& b);

inline glm::vec3 transform_point(const glm::mat4& matrix, const glm::vec3& point) {
    return {matrix * glm::vec4(point, 1)};
}

/// The unit vector, or `fallback` where there is no direction.
glm::vec3 normalize_or(const glm::vec3& vector, const glm::vec3& fallback);

/// The inverse of an affine matrix at any scale; the identity if it has none.
glm::mat4 inverse_or_identity(const glm::mat4& matrix);

template <glm::length_t N>
bool is_finite(const glm::vec<N, float>& vector) {
    const glm::vec<N, float> zeros = vector * 0.0F; // but for infinities and what is not a number
    return glm::dot(zeros, zeros) == 0;
}

inline bool is_finite(const glm::mat4& matrix) {
    return is_finite(matrix[0]) && is_finite(matrix[1]) && is_finite(matrix[2]) && is_finite(matrix[3]);
}

} // namespace rigscope
