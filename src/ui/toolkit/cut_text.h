#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace rigscope::ui {

/// The text if it fits in `room`; else as much of both ends as does, around an ellipsis. Names of one rig mostly
/// differ in their ends.
std::string cut_in_the_middle(std::string_view text, float room,
                              const std::function<float(std::string_view)>& width_of);
/// The same in pixels of the current font.
std::string cut_in_the_middle(std::string_view text, float room);

/// The text with a line break for each blank after which the next word would not fit in `room`.
std::string broken_at_blanks(std::string text, float room, const std::function<float(std::string_view)>& width_of);

} // namespace rigscope::ui
