#include "clips/takes_lines.h"

#include "base/text.h"

#include <algorithm>
#include <format>

namespace rigscope::takes {
namespace {

constexpr std::string_view take_mark = "@take";

TextLine split_comment(std::string_view line) {
    size_t end = trim(line).starts_with("//") ? 0 : line.size();
    bool quoted = false;
    for (size_t i = 0; i < end; ++i) {
        quoted = quoted != (line[i] == '"');
        if (line[i] == '#' && !quoted)
            end = i;
    }
    while (end > 0 && end < line.size() && line[end - 1] == ' ')
        --end;
    return {std::string(line.substr(0, end)), std::string(line.substr(end))};
}

} // namespace

std::string_view line_end_of(std::string_view text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
}

std::vector<TextLine> lines_of(std::string_view text) {
    std::vector<TextLine> lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(split_comment(text.substr(0, end)));
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    return lines;
}

std::string joined(const std::vector<TextLine>& lines, std::string_view line_end) {
    std::string text;
    for (const TextLine& line : lines)
        text += std::format("{}{}{}", line.content, line.comment, line_end);
    return text;
}

std::vector<std::string> fields_of(std::string_view line, std::string_view separators) {
    constexpr std::string_view no_break_space = "\u00A0";
    std::vector<std::string> fields(1);
    bool quoted = false;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line.substr(i).starts_with(no_break_space)) {
            fields.back() += ' ';
            ++i;
        } else if (line[i] == '"' && !(quoted && line.substr(i, 2) == "\"\"")) {
            quoted = !quoted;
        } else if (!quoted && separators.contains(line[i])) {
            fields.emplace_back();
        } else {
            fields.back() += line[i];
            i += line[i] == '"' ? 1 : 0;
        }
    }
    for (std::string& field : fields)
        field = std::string(trim(field));
    std::erase(fields, "");
    return fields;
}

bool is_take_line(const TextLine& line) {
    return to_lower(trim(line.content)).starts_with(take_mark);
}

std::string quoted_if_needed(const std::string& field) {
    if (field.find_first_of(",;|#\"\t") == std::string::npos && !field.starts_with('@') && !field.starts_with("//"))
        return field;
    std::string text = "\"";
    for (const char letter : field)
        text.append(letter == '"' ? 2 : 1, letter);
    return text + '"';
}

std::string take_named_by(const TextLine& line) {
    const std::vector<std::string> fields = fields_of(trim(line.content).substr(take_mark.size()), ",;\t");
    return fields.empty() ? "" : fields[0];
}

TextLine take_line(const std::string& name) {
    return {name.empty() ? std::string(take_mark) : std::format("{} {}", take_mark, quoted_if_needed(name))};
}

} // namespace rigscope::takes
