#pragma once

#include "render/draw_list.h"
#include "view/projection.h"

namespace rigscope {

/// Draws marks at world points as flat triangles, so that they keep their size on screen.
/// Widths and radii are in pixels at a display scale of 1.
class Sketch {
public:
    Sketch(const Projection& projection, float display_scale, std::vector<OverlayVertex>& triangles)
        : projection_(projection), scale_(display_scale), triangles_(triangles) {}

    void line(const glm::vec3& from, const glm::vec3& to, float width, Color color);
    void path(std::span<const glm::vec3> points, float width, Color color);
    void face(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Color color);
    /// Just beyond `to`.
    void arrow_head(const glm::vec3& from, const glm::vec3& to, float half_width, Color color);
    void dot(const glm::vec3& center, float radius, Color color);
    /// Of unit length.
    glm::vec3 to_eye(const glm::vec3& point) const;
    glm::mat3 world_to_view_axes() const { return {projection_.world_to_view}; }
    /// The world length that looks this long at a point.
    float length_at(const glm::vec3& point, float pixels) const {
        return projection_.pixel_length_at(point) * pixels * scale_;
    }

private:
    void triangle(const glm::vec2& a, const glm::vec2& b, const glm::vec2& c, Color color);

    const Projection& projection_;
    float scale_;
    std::vector<OverlayVertex>& triangles_;
};

} // namespace rigscope
