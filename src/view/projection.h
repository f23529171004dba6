#pragma once

#include "scene/scene.h"

#include <optional>

namespace rigscope {

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1}; ///< of unit length
};

/// Between the world and the pixels of one view, which count from its top left.
struct Projection {
    Projection(const Scene& scene, const glm::vec2& size_in_pixels);

    /// Nothing for a point behind the camera.
    std::optional<glm::vec2> to_pixel(const glm::vec3& point) const;
    /// The part of a segment that is in front of the camera.
    std::optional<std::array<glm::vec2, 2>> to_pixels(const glm::vec3& from, const glm::vec3& to) const;
    /// Very far if the segment is behind the camera.
    float pixels_from_segment(const glm::vec2& pixel, const glm::vec3& from, const glm::vec3& to) const;
    Ray ray_through(const glm::vec2& pixel) const;
    /// How long a pixel is, in world units, at this point's depth.
    float pixel_length_at(const glm::vec3& point) const;

    glm::vec2 size;
    glm::mat4 world_to_view;
    glm::mat4 view_to_clip;

private:
    glm::vec4 to_clip(const glm::vec3& point) const;
    glm::vec2 clip_to_pixel(const glm::vec4& clip) const;
};

} // namespace rigscope
