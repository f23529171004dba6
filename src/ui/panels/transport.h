#pragma once

#include "ui/controls.h"
#include "ui/desk.h"

namespace rigscope::ui {

/// One line: the choice of clip, the buttons that play it, and where and how fast.
void draw_transport(const Shown& shown, Controls& controls);

} // namespace rigscope::ui
