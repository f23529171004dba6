#pragma once

#include "model/model.h"

#include <span>

namespace rigscope {

/// A camera that circles a target. Its angles are relative to the scene's up axis, so the model is never turned.
struct Camera {
    glm::vec3 target{0};
    float distance = 10;
    float yaw_degrees = 35;   ///< 0 looks at the front, 90 at the right-hand side of the picture
    float pitch_degrees = 20; ///< 90 looks straight down
    bool orthographic = false;
    UpAxis up = UpAxis::PlusY;

    bool operator==(const Camera&) const = default;

    /// Columns right, up, and towards the eye.
    glm::mat3 axes() const;
    glm::mat4 world_to_view() const;
    /// `scene_size` keeps a close orthographic view from cutting through the model.
    glm::mat4 view_to_clip(float aspect, float scene_size) const;
    /// The height of the view, in world units, at the target.
    float view_height() const;

    void orbit(const glm::vec2& degrees);
    /// The same turn, about the eye.
    void look_around(const glm::vec2& degrees);
    /// Drags the scene by this share of the view's height, to the right and down.
    void pan(const glm::vec2& share);
    void zoom(float factor);
    /// Keeps the angles, and fits the points in the view. One point alone is shown with `fallback_size` around it.
    void frame(std::span<const glm::vec3> points, float aspect, float fallback_size = 1);

private:
    void fit(std::span<const glm::vec3> points, float aspect, float fallback_size);
};

inline constexpr float least_camera_distance = 1e-12F;
inline constexpr float most_camera_distance = 1e15F;

/// The nearest camera that a scene file can hold. What is not a number gets its default.
Camera within_limits(Camera camera);

} // namespace rigscope
