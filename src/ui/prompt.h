#pragma once

#include "session/question.h"

#include <optional>

namespace rigscope::ui {

/// The question, if there is one, until it is answered. Enter takes the last answer, and Escape the first. Returns the
/// answer's id in the frame that it is given.
std::optional<std::string> draw_prompt(const Question* question);

} // namespace rigscope::ui
