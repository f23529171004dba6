#pragma once

#include <string>
#include <string_view>
#include <vector>

// The lines and fields of a takes.def, for those who read, edit and merge one.
namespace rigscope::takes {

struct TextLine {
    std::string content;
    std::string comment; ///< with its mark and the blanks before it
};

std::vector<TextLine> lines_of(std::string_view text);
std::string_view line_end_of(std::string_view text);
/// Ends every line, the last too.
std::string joined(const std::vector<TextLine>& lines, std::string_view line_end);

/// Without their quotes, their blanks, and the empty ones.
std::vector<std::string> fields_of(std::string_view line, std::string_view separators);
std::string quoted_if_needed(const std::string& field);

bool is_take_line(const TextLine& line);
// An empty name stands for the model's first take.
std::string take_named_by(const TextLine& line);
TextLine take_line(const std::string& name);

} // namespace rigscope::takes
