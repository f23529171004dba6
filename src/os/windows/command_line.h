#pragma once

#include <span>
#include <string>

namespace rigscope::os {

/// A program gets one line and splits it itself. This is the line that the C library splits into these words.
std::wstring command_line_of(std::span<const std::string> words);

} // namespace rigscope::os
