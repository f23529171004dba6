#pragma once

#include "ui/controls.h"
#include "ui/panels/time_axis.h"

// The events of all that the active instance plays.
namespace rigscope::ui {

/// 0 without any.
float event_lane_height(const Scene& scene, const TimeAxis& axis);
/// Flags under the ruler, of which a click goes to one. They take the pointer, so this goes before the ruler's button.
void draw_event_lane(const Shown& shown, Controls& controls, const TimeAxis& axis, float top);

/// Over the current window, which is the viewport: the names of those that are happening.
void draw_event_banner(const Scene& scene);

} // namespace rigscope::ui
