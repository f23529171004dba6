#pragma once

#include "ui/controls.h"
#include "ui/findings.h"
#include "ui/panels/time_axis.h"

// What the review of the clips that are playing has found, on the timeline.
namespace rigscope::ui {

/// At a display scale of 1. The room is kept for any model, so that nothing moves when the review comes in.
inline constexpr float contacts_height = 12;

/// A row of bars for each foot, along the bottom of the axis.
void draw_contacts(const Shown& shown, const Findings& findings, const TimeAxis& axis);

/// A click on one goes to its frame and bone. The marks take the pointer, so this goes before the ruler's own button.
void draw_finding_marks(const Shown& shown, Controls& controls, const Findings& findings, const TimeAxis& axis);

} // namespace rigscope::ui
