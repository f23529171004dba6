#include "view/projection.h"
#include <algorithm>

namespace rigscope {
namespace {

/// Positive in front of the near plane.
float clearance(const glm::vec4& clip) {
    return clip.z + clip.w;
}

} // namespace

Projection::Projection(const Scene& scene, const glm::vec2& size_in_pixels)
    : size(size_in_pixels), world_to_view(scene.camera.world_to_view()),
      view_to_clip(
          scene.camera.view_to_clip(size.x / size.y, scene.camera.orthographic ? rest_bounds(scene).diagonal() : 0)) {}

glm::vec4 Projection::to_clip(const glm::vec3& point) const {
    return view_to_clip * (world_to_view * glm::vec4(point, 1));
}

glm::vec2 Projection::clip_to_pixel(const glm::vec4& clip) const {
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * size / 2.0F;
}

std::optional<glm::vec2> Projection::to_pixel(const glm::vec3& point) const {
    const glm::vec4 clip = to_clip(point);
    return clearance(clip) > 0 && is_finite(clip) ? std::optional(clip_to_pixel(clip)) : std::nullopt;
}

std::optional<std::array<glm::vec2, 2>> Projection::to_pixels(const glm::vec3& from, const glm::vec3& to) const {
    const glm::vec4 a = to_clip(from);
    const glm::vec4 b = to_clip(to);
    if (!is_finite(a) || !is_finite(b) || (clearance(a) <= 0 && clearance(b) <= 0))
        return std::nullopt;
    const auto clipped = [](const glm::vec4& end, const glm::vec4& other) {
        return clearance(end) > 0 ? end : glm::mix(end, other, clearance(end) / (clearance(end) - clearance(other)));
    };
    return std::array{clip_to_pixel(clipped(a, b)), clip_to_pixel(clipped(b, a))};
}

float Projection::pixels_from_segment(const glm::vec2& pixel, const glm::vec3& from, const glm::vec3& to) const {
    const auto ends = to_pixels(from, to);
    if (!ends)
        return std::numeric_limits<float>::max();
    const auto [a, b] = *ends;
    const float share = glm::dot(pixel - a, b - a) / std::max(glm::dot(b - a, b - a), 1e-6F);
    return glm::distance(pixel, glm::mix(a, b, std::clamp(share, 0.0F, 1.0F)));
}

Ray Projection::ray_through(const glm::vec2& pixel) const {
    const glm::vec2 unit = (pixel / size * 2.0F - 1.0F) * glm::vec2(1, -1);
    const glm::vec2 spread = unit / glm::vec2(view_to_clip[0][0], view_to_clip[1][1]);
    const glm::mat4 view_to_world = glm::inverse(world_to_view);
    if (view_to_clip[3][3] == 1) { // orthographic: from the near plane
        const float near_z = (-1 - view_to_clip[3][2]) / view_to_clip[2][2];
        return {transform_point(view_to_world, {spread, near_z}), -glm::vec3(view_to_world[2])};
    }
    return {glm::vec3(view_to_world[3]), glm::normalize(glm::mat3(view_to_world) * glm::vec3(spread, -1))};
}

float Projection::pixel_length_at(const glm::vec3& point) const {
    return 2 * std::abs(to_clip(point).w) / (view_to_clip[1][1] * size.y);
}

} // namespace rigscope
