#include "scene/camera.h"

#include "pose/deform.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// The tangent of half the vertical field of view, which is 35°.
constexpr float half_height = 0.3153F;

/// The shortest move along a line that brings its origin inside a box, or 0 if the line misses it.
float move_into(const Bounds& bounds, const glm::vec3& origin, const glm::vec3& direction) {
    float enter = std::numeric_limits<float>::lowest();
    float leave = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) < 1e-4F)
            continue;
        const float to_low = (bounds.low[axis] - origin[axis]) / direction[axis];
        const float to_high = (bounds.high[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(to_low, to_high));
        leave = std::min(leave, std::max(to_low, to_high));
    }
    return enter <= leave ? std::clamp(0.0F, enter, leave) : 0;
}

} // namespace

glm::mat3 Camera::axes() const {
    return upright_axes(up) * glm::mat3_cast(glm::quat(from_euler_degrees({-pitch_degrees, yaw_degrees, 0})));
}

glm::mat4 Camera::world_to_view() const {
    const glm::mat3 frame = axes();
    return glm::translate(glm::mat4(glm::transpose(frame)), -(target + frame[2] * distance));
}

glm::mat4 Camera::view_to_clip(float aspect, float scene_size) const {
    if (!orthographic) {
        // The near plane follows the distance, so depth is as fine for millimetres as for kilometres.
        const float near_plane = distance / 50;
        return glm::perspective(2 * std::atan(half_height), aspect, near_plane, near_plane * 1e6F);
    }
    const float top = view_height() / 2;
    const float depth = 10 * std::max(distance, scene_size);
    return glm::ortho(-top * aspect, top * aspect, -top, top, distance - depth, distance + depth);
}

float Camera::view_height() const {
    return 2 * half_height * distance;
}

void Camera::orbit(const glm::vec2& degrees) {
    yaw_degrees = std::remainder(yaw_degrees + degrees.x, 360.0F);
    pitch_degrees = std::clamp(pitch_degrees + degrees.y, -90.0F, 90.0F);
}

void Camera::look_around(const glm::vec2& degrees) {
    const glm::vec3 eye = target + axes()[2] * distance;
    orbit(degrees);
    target = eye - axes()[2] * distance;
}

void Camera::pan(const glm::vec2& share) {
    target += axes() * glm::vec3(-share.x, share.y, 0) * view_height();
}

void Camera::zoom(float factor) {
    distance = std::clamp(distance * factor, std::max(1e-9F, 1e-6F * glm::length(target)), 1e12F);
}

void Camera::frame(std::span<const glm::vec3> points, float aspect, float fallback_size) {
    fit(points, aspect, fallback_size);
    *this = within_limits(*this);
}

Camera within_limits(Camera camera) {
    const auto limit = [](float& value, float low, float high, float fallback) {
        value = std::isnan(value) ? fallback : std::clamp(value, low, high);
    };
    for (int axis = 0; axis < 3; ++axis)
        limit(camera.target[axis], -most_camera_distance, most_camera_distance, 0);
    limit(camera.distance, least_camera_distance, most_camera_distance, Camera{}.distance);
    limit(camera.yaw_degrees, -1e9F, 1e9F, Camera{}.yaw_degrees);
    limit(camera.pitch_degrees, -90, 90, Camera{}.pitch_degrees);
    return camera;
}

void Camera::fit(std::span<const glm::vec3> points, float aspect, float fallback_size) {
    constexpr float fill = 0.84F;
    const Bounds bounds = bounds_of(points);
    target = bounds.center();
    if (!(bounds.diagonal() > 0)) {
        distance = fallback_size / half_height;
        return;
    }
    // Each side of the view is a plane, pushed out until it touches a point. The eye is where opposite ones meet.
    const glm::mat3 frame = axes();
    const glm::vec2 slope = glm::vec2(aspect, 1) * half_height * fill;
    glm::vec2 positive(std::numeric_limits<float>::lowest());
    glm::vec2 negative = positive;
    for (const glm::vec3& point : points) {
        const glm::vec3 seen = (point - target) * frame;
        if (!is_finite(seen))
            continue;
        const float depth = orthographic ? 0 : seen.z;
        positive = glm::max(positive, depth + glm::vec2(seen) / slope);
        negative = glm::max(negative, depth - glm::vec2(seen) / slope);
    }
    const glm::vec2 needed = (positive + negative) / 2.0F;
    target += frame * glm::vec3((positive - negative) / 2.0F * slope, 0);
    distance = std::max({needed.x, needed.y, 0.6F * bounds.diagonal()});
    if (orthographic)
        return;
    // Centring can leave the target under a flat scene, and zooming would then pass through it. The eye stays put.
    const float nearer = std::min(move_into(bounds, target, frame[2]), distance / 2);
    target += frame[2] * nearer;
    distance -= nearer;
}

} // namespace rigscope
