#pragma once

#include "ui/controls.h"
#include "ui/desk.h"
#include "ui/panels/time_axis.h"

// The active instance's sequence and layers, as bars under the ruler.
namespace rigscope::ui {

/// 0 while just one clip plays.
float lanes_height(const Program& program);

/// Dragging a bar moves its start. The bars take the pointer, so this goes before the ruler's own button.
void drag_lanes(const Shown& shown, Controls& controls, const TimeAxis& axis, float top);
/// A gap in a bar marks where its loop begins again.
void draw_lanes(const Shown& shown, const TimeAxis& axis, float top);
/// They go over the playhead.
void draw_lane_names(const Shown& shown, const TimeAxis& axis, float top);

} // namespace rigscope::ui
