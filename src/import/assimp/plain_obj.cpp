#include "import/assimp/plain_obj.h"

#include "base/text.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace rigscope::assimp {
namespace {

constexpr char obj_name_mark = '\x01';

/// Assimp begins a part at an `o` whose first word names no earlier part, and at a `g` that names another group than
/// the `g` before it. These lines begin the same parts.
class ObjParts {
public:
    std::string object_line(std::string_view name) {
        name = name.substr(0, name.find_first_of(" \t"));
        return name.empty() || names_.contains(std::string(name)) ? "o " + std::string(name) + '\n' : begin_part(name);
    }

    std::string group_line(std::string_view name) {
        return std::exchange(files_group_, name) == name ? "" : begin_part(name);
    }

private:
    /// A name that repeats the last one gets a mark, to differ from it.
    std::string begin_part(std::string_view name) {
        names_.emplace(name);
        written_group_ = written_group_ == name ? std::string(name) + obj_name_mark : std::string(name);
        return "g " + written_group_ + '\n';
    }

    std::unordered_set<std::string> names_;
    std::string files_group_;
    std::string written_group_;
};

void append_statement(std::string_view line, ObjParts& parts, std::string& plain) {
    constexpr std::array<std::string_view, 6> of_numbers{"v", "vt", "vn", "f", "l", "p"};
    const size_t end = std::min(line.find_first_of(" \t"), line.size());
    std::string keyword(line.substr(0, end));
    std::string_view rest = line.substr(end);
    if (!keyword.empty() && keyword[0] >= 'A' && keyword[0] <= 'Z') {
        constexpr std::array<std::string_view, 6> of_names{"o", "g", "s", "usemtl", "mtllib", "newmtl"};
        if (std::string lower = to_lower(keyword);
            std::ranges::count(of_numbers, lower) + std::ranges::count(of_names, lower) > 0)
            keyword = std::move(lower);
    }
    if (std::ranges::find(of_numbers, keyword) != of_numbers.end())
        rest = rest.substr(0, rest.find('#'));
    if (keyword == "o" || keyword == "g")
        plain += keyword == "o" ? parts.object_line(trim(rest)) : parts.group_line(trim(rest));
    else
        plain.append(keyword).append(" ").append(trim(rest)) += '\n';
}

} // namespace

std::string plain_obj(std::string_view text) {
    std::string plain;
    plain.reserve(text.size() + 1);
    std::string continued;
    ObjParts parts;
    while (!text.empty()) {
        const auto size = static_cast<size_t>(
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
        const std::string_view line = trim(text.substr(0, size));
        text.remove_prefix(std::min(size + 1, text.size()));
        if (line.empty() || line[0] == '#')
            continue;
        if (line.ends_with('\\') && !text.empty()) {
            continued.append(line.substr(0, line.size() - 1)) += ' ';
        } else if (continued.empty()) {
            append_statement(line, parts, plain);
        } else {
            append_statement(continued.append(line), parts, plain);
            continued.clear();
        }
    }
    if (!continued.empty())
        append_statement(continued, parts, plain);
    constexpr size_t shortest_for_assimp = 16;
    plain.resize(std::max(plain.size(), shortest_for_assimp), '\n');
    return plain;
}

void unmark_obj_names(Draft& draft) {
    for (std::string* const text : draft.all_text())
        std::erase(*text, obj_name_mark);
}

} // namespace rigscope::assimp
