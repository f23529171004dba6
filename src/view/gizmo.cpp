#include "view/gizmo.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr float radius_pixels = 84;
constexpr float reach_pixels = 8;
constexpr float view_ring_size = 1.22F;

glm::vec3 turned(const glm::vec3& vector, const glm::vec3& axis, float degrees) {
    return glm::angleAxis(glm::radians(degrees), axis) * vector;
}

float rounded(float value, float step) {
    return std::round(value / step) * step + 0.0F;
}

void sketch_swept_angle(const GizmoDrag& drag, Color color, Sketch& sketch) {
    const Gizmo& gizmo = drag.gizmo();
    const glm::vec3 arm = normalize_or(drag.grip() - gizmo.pivot, glm::vec3(0)) *
                          glm::distance(gizmo.point_of(drag.handle()), gizmo.pivot);
    const auto rim = [&](float share) {
        return gizmo.pivot + turned(arm, gizmo.axis_of(drag.handle()), share * std::fmod(drag.angle_degrees(), 360.0F));
    };
    constexpr float slices = 48;
    for (int slice = 0; slice < static_cast<int>(slices); ++slice)
        sketch.face(gizmo.pivot, rim(static_cast<float>(slice) / slices), rim(static_cast<float>(slice + 1) / slices),
                    Color(glm::u8vec3(color), 60));
    sketch.line(gizmo.pivot, rim(0), 1.5F, color);
    sketch.line(gizmo.pivot, rim(1), 2, color);
}

} // namespace

Gizmo::Gizmo(Tool chosen_tool, const glm::vec3& at, const glm::mat3& directions, const Projection& projection,
             float display_scale)
    : tool(chosen_tool), pivot(at), axes(directions),
      to_eye(-projection.ray_through(projection.to_pixel(at).value_or(projection.size / 2.0F)).direction),
      radius(projection.pixel_length_at(at) * radius_pixels * display_scale), scale(display_scale) {}

glm::vec3 Gizmo::point_of(int handle, float degrees) const {
    const glm::vec3 axis = axis_of(handle);
    if (tool != Tool::Rotate)
        return handle == view_handle ? pivot : pivot + axis * radius;
    const bool face_on = std::abs(glm::dot(axis, to_eye)) > 0.999F;
    const glm::vec3 side = glm::cross(axis, face_on ? glm::vec3(0.27F, 0.8F, 0.53F) : to_eye);
    return pivot + turned(glm::normalize(glm::cross(side, axis)), axis, degrees) * radius *
                       (handle == view_handle ? view_ring_size : 1);
}

std::vector<glm::vec3> Gizmo::path_of(int handle) const {
    const float facing = std::abs(glm::dot(axis_of(handle), to_eye));
    if (tool != Tool::Rotate)
        return facing > 0.98F ? std::vector<glm::vec3>()
                              : std::vector{glm::mix(pivot, point_of(handle), 0.2F), point_of(handle)};
    const int reach_degrees = facing > 0.95F ? 180 : 108; // the far side of a ring would only be in the way
    std::vector<glm::vec3> path;
    for (int degrees = -reach_degrees; degrees <= reach_degrees; degrees += 6)
        path.push_back(point_of(handle, static_cast<float>(degrees)));
    return path;
}

int Gizmo::handle_at(const Projection& projection, const glm::vec2& pixel) const {
    if (tool != Tool::Rotate && projection.pixels_from_segment(pixel, pivot, pivot) < 1.5F * reach_pixels * scale)
        return view_handle;
    int nearest = none;
    float least = reach_pixels * scale;
    for (int handle = 0; handle <= view_handle; ++handle) {
        const std::vector<glm::vec3> path = path_of(handle);
        for (size_t i = 1; i < path.size(); ++i) {
            if (const float pixels = projection.pixels_from_segment(pixel, path[i - 1], path[i]); pixels < least) {
                least = pixels;
                nearest = handle;
            }
        }
    }
    return nearest;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, int handle, const Projection& projection, const glm::vec2& pixel)
    : gizmo_(gizmo), handle_(handle), projection_(projection), start_pixel_(pixel) {
    grip_ = point_under(pixel).value_or(gizmo.point_of(handle));
}

std::optional<glm::vec3> GizmoDrag::point_under(const glm::vec2& pixel) const {
    const Ray ray = projection_.ray_through(pixel);
    const glm::vec3 axis = gizmo_.axis_of(handle_);
    const bool on_a_line = gizmo_.tool != Tool::Rotate && handle_ != view_handle;
    const glm::vec3 normal = on_a_line ? gizmo_.to_eye - axis * glm::dot(gizmo_.to_eye, axis) : axis;
    const float distance = glm::dot(gizmo_.pivot - ray.origin, normal) / glm::dot(ray.direction, normal);
    const bool edge_on = !on_a_line && std::abs(glm::dot(axis, gizmo_.to_eye)) < 0.15F;
    if (edge_on || !(distance > 0) || !std::isfinite(distance))
        return std::nullopt;
    const glm::vec3 point = ray.origin + ray.direction * distance;
    return on_a_line ? gizmo_.pivot + axis * glm::dot(point - gizmo_.pivot, axis) : point;
}

void GizmoDrag::update_angle(const glm::vec2& pixel) {
    const glm::vec3 axis = gizmo_.axis_of(handle_);
    const glm::vec3 from = grip_ - gizmo_.pivot;
    if (const std::optional<glm::vec3> point = point_under(pixel); point && point_under(start_pixel_)) {
        const glm::vec3 to = *point - gizmo_.pivot;
        const float degrees = glm::degrees(std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to)));
        unsnapped_degrees_ += std::remainder(degrees - unsnapped_degrees_, 360.0F);
    } else if (const auto ends = projection_.to_pixels(grip_, grip_ + glm::cross(axis, from));
               ends && !point_under(start_pixel_)) {
        // A ring seen edge on rolls under the pointer.
        const glm::vec2 per_radian = (*ends)[1] - (*ends)[0];
        unsnapped_degrees_ =
            glm::degrees(glm::dot(pixel - start_pixel_, per_radian) / std::max(glm::dot(per_radian, per_radian), 1.0F));
    }
}

void GizmoDrag::update(const glm::vec2& pixel, bool snap) {
    if (gizmo_.tool == Tool::Rotate) {
        update_angle(pixel);
        angle_degrees_ = rounded(unsnapped_degrees_, snap ? 15 : 0.1F);
        return;
    }
    const std::optional<glm::vec3> point = point_under(pixel);
    if (!point)
        return;
    const glm::vec3 moved = *point - grip_;
    if (gizmo_.tool == Tool::Scale) {
        const glm::vec2 dragged = (pixel - start_pixel_) / (radius_pixels * gizmo_.scale);
        const float growth =
            handle_ == view_handle ? dragged.x - dragged.y : glm::dot(moved, gizmo_.axes[handle_]) / gizmo_.radius;
        factor_ = std::max(rounded(1 + growth, snap ? 0.1F : 0.01F), snap ? 0.1F : 0.01F);
        return;
    }
    const float step = std::pow(10.0F, std::round(std::log10(gizmo_.radius / 5)));
    const glm::vec3 along = glm::mat3(inverse_or_identity(glm::mat4(gizmo_.axes))) * moved;
    offset_ = snap ? gizmo_.axes * (glm::round(along / step) * step) : moved;
}

void sketch_gizmo(const Gizmo& gizmo, int hot_handle, const GizmoDrag* drag, Sketch& sketch) {
    constexpr Color hot_color(255, 226, 110, 255);
    constexpr Color view_color(226, 230, 238, 170);
    constexpr Color outline(14, 16, 20, 150);
    for (int handle = 0; handle <= view_handle; ++handle) {
        if (drag != nullptr && handle != drag->handle())
            continue;
        const Color color = handle == hot_handle    ? hot_color
                            : handle == view_handle ? view_color
                                                    : axis_colors.at(handle);
        const std::vector<glm::vec3> path = gizmo.path_of(handle);
        const float width = handle == view_handle ? 1.5F : 2.8F;
        sketch.path(path, width + 2, outline);
        sketch.path(path, width, color);
        if (gizmo.tool == Tool::Rotate && drag != nullptr)
            sketch_swept_angle(*drag, color, sketch);
        else if (gizmo.tool != Tool::Rotate && handle == view_handle)
            sketch.dot(gizmo.pivot, 8, color);
        else if (gizmo.tool == Tool::Move && !path.empty())
            sketch.arrow_head(path[0], path[1], 6.5F, color);
        else if (gizmo.tool == Tool::Scale && !path.empty())
            sketch.dot(path[1], 6, color);
    }
}

} // namespace rigscope
