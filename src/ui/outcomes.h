#pragma once

#include "ui/desk.h"
#include "ui/shown.h"

namespace rigscope::ui {

/// Tells the user how a call ended, and turns the window to what it made.
void show_outcome(const Outcome& outcome, const Shown& shown, Desk& desk);

} // namespace rigscope::ui
