#pragma once

#include "view/sketch.h"

#include <string>

namespace rigscope {

/// `Pull` has the gizmo of `Move`.
enum class Tool : uint8_t { Select, Move, Rotate, Scale, Pull };

/// Handles 0 to 2 are the axes. This one turns about the line of sight, moves across it, or scales evenly.
inline constexpr int view_handle = 3;

/// The handles around a pivot, at one size on screen.
struct Gizmo {
    Gizmo(Tool chosen_tool, const glm::vec3& at, const glm::mat3& directions, const Projection& projection,
          float display_scale);

    glm::vec3 axis_of(int handle) const { return handle == view_handle ? to_eye : axes[handle]; }
    /// Where to take hold of a handle. On a ring, this far round from its nearest point.
    glm::vec3 point_of(int handle, float degrees = 0) const;
    /// `none` if the pixel is on no handle.
    int handle_at(const Projection& projection, const glm::vec2& pixel) const;
    /// The lines that make up a handle; none for one that points at the eye.
    std::vector<glm::vec3> path_of(int handle) const;

    Tool tool;
    glm::vec3 pivot;
    glm::mat3 axes;
    glm::vec3 to_eye;
    float radius; ///< in the world
    float scale;
};

/// What a drag of one handle amounts to, since it began.
class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, int handle, const Projection& projection, const glm::vec2& pixel);
    /// Snapping rounds to 15°, a tenth of the scale, or a round length.
    void update(const glm::vec2& pixel, bool snap);

    const Gizmo& gizmo() const { return gizmo_; }
    int handle() const { return handle_; }
    const glm::vec3& grip() const { return grip_; } ///< where it was taken hold of

    float angle_degrees() const { return angle_degrees_; }
    const glm::vec3& offset() const { return offset_; }
    float factor() const { return factor_; }

private:
    /// In the handle's plane for a ring or the view handle, else on its line.
    std::optional<glm::vec3> point_under(const glm::vec2& pixel) const;
    void update_angle(const glm::vec2& pixel);

    Gizmo gizmo_;
    int handle_;
    Projection projection_;
    glm::vec2 start_pixel_;
    glm::vec3 grip_{0};
    float unsnapped_degrees_ = 0;
    float angle_degrees_ = 0;
    glm::vec3 offset_{0};
    float factor_ = 1;
};

/// `hot_handle` is lit. During a drag only its handle shows, with the angle that it has swept.
void sketch_gizmo(const Gizmo& gizmo, int hot_handle, const GizmoDrag* drag, Sketch& sketch);

} // namespace rigscope
