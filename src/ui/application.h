#pragma once

#include "errors/result.h"
#include "session/call.h"

#include <vector>

namespace rigscope::ui {

/// Opens the window, makes the command line's calls in it, and returns when it is closed. Fails if there is no display
/// or no OpenGL, or if an option does not fit the model.
Result<> run_application(const std::vector<Call>& first_calls);

} // namespace rigscope::ui
