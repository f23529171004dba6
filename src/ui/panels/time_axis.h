#pragma once

#include "scene/playback.h"

namespace rigscope::ui {

/// A stretch of a clip laid across a rectangle of the current window.
struct TimeAxis {
    const Clip& clip;
    TimeRange shown;
    glm::vec2 low;
    glm::vec2 high;

    float x_of(double time_seconds) const;
    double time_at(float x) const;
    /// The time under the pointer, within the clip.
    double pointed_time(bool on_a_frame) const;
    /// Where the numbered strip ends, and the room under it begins.
    float strip_bottom() const;

    /// It leaves out a number that the playhead would half cover.
    void draw_ruler(double playhead_seconds) const;
    void draw_playhead(double time_seconds) const;
};

} // namespace rigscope::ui
