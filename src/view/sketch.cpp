#include "view/sketch.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

glm::vec2 unit_across(const glm::vec2& a, const glm::vec2& b) {
    return normalize_or({a.y - b.y, b.x - a.x, 0}, glm::vec3(0));
}

} // namespace

void Sketch::triangle(const glm::vec2& a, const glm::vec2& b, const glm::vec2& c, Color color) {
    triangles_.insert(triangles_.end(), {{a, color}, {b, color}, {c, color}});
}

void Sketch::line(const glm::vec3& from, const glm::vec3& to, float width, Color color) {
    if (const auto ends = projection_.to_pixels(from, to)) {
        const auto [a, b] = *ends;
        const glm::vec2 across = unit_across(a, b) * width * scale_ / 2.0F;
        triangle(a - across, a + across, b + across, color);
        triangle(a - across, b + across, b - across, color);
    }
}

void Sketch::path(std::span<const glm::vec3> points, float width, Color color) {
    for (size_t i = 1; i < points.size(); ++i)
        line(points[i - 1], points[i], width, color);
}

void Sketch::face(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Color color) {
    const std::array corners{projection_.to_pixel(a), projection_.to_pixel(b), projection_.to_pixel(c)};
    if (corners[0] && corners[1] && corners[2])
        triangle(*corners[0], *corners[1], *corners[2], color);
}

void Sketch::arrow_head(const glm::vec3& from, const glm::vec3& to, float half_width, Color color) {
    if (const auto ends = projection_.to_pixels(from, to)) {
        const auto [a, b] = *ends;
        const glm::vec2 across = unit_across(a, b) * half_width * scale_;
        const glm::vec2 along(across.y, -across.x);
        triangle(b - along - across, b - along + across, b + along * 1.4F, color);
    }
}

void Sketch::dot(const glm::vec3& center, float radius, Color color) {
    const std::optional<glm::vec2> middle = projection_.to_pixel(center);
    if (!middle)
        return;
    const int sides = radius < 2 ? 4 : 10;
    const auto corner = [&](int i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(sides);
        return *middle + glm::vec2(std::cos(angle), std::sin(angle)) * radius * scale_;
    };
    for (int i = 2; i < sides; ++i)
        triangle(corner(0), corner(i - 1), corner(i), color);
}

glm::vec3 Sketch::to_eye(const glm::vec3& point) const {
    const glm::vec3 forward(0, 0, 1);
    const bool orthographic = projection_.view_to_clip[3][3] == 1;
    return (orthographic ? forward : normalize_or(-transform_point(projection_.world_to_view, point), forward)) *
           world_to_view_axes();
}

} // namespace rigscope
