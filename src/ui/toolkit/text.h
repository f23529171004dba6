#pragma once

#include "ui/toolkit/theme.h"

#include <string>
#include <string_view>

// Text that comes from files goes through these, never into a label or a format string, where `##` and `%` mean
// something. They take any bytes.
namespace rigscope::ui {

float text_width(std::string_view text);

/// Draws one line, ending in an ellipsis if it would pass `right`. Returns whether it was cut.
bool draw_text(const glm::vec2& position, float right, ImU32 color, std::string_view text);

/// One line in the layout. If it is cut, a tooltip has all of it.
void label(std::string_view text, ImU32 color = color::text);
void paragraph(std::string_view text, ImU32 color = color::text);
void bold_label(std::string_view text);
/// The title of a group of controls.
void heading(std::string_view text);

/// For the last item, while it is hovered.
void tooltip(std::string_view text);

/// A number for a narrow column: about six digits, without trailing zeros.
std::string compact_number(double value);

} // namespace rigscope::ui
