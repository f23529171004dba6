#include "clips/takes_file.h"

#include "base/text.h"
#include "clips/takes_lines.h"

#include <algorithm>
#include <format>
#include <numeric>
#include <set>

namespace rigscope {
namespace {

using takes::fields_of;
using takes::is_take_line;
using takes::joined;
using takes::line_end_of;
using takes::lines_of;
using takes::quoted_if_needed;
using takes::TextLine;

std::optional<double> frame_in(std::string field) {
    std::ranges::replace(field, ',', '.');
    return parse_number(field);
}

/// The separator is whichever one leaves two numbers after the name.
std::optional<Cut> cut_in(std::string_view line) {
    for (const std::string_view separators : {",", ";", "\t", "|", ",;\t", " \t"}) {
        const std::vector<std::string> fields = fields_of(line, separators);
        if (fields.size() >= 3 && frame_in(fields[1]) && frame_in(fields[2]))
            return Cut{fields[0], *frame_in(fields[1]), *frame_in(fields[2]), {fields.begin() + 3, fields.end()}};
    }
    return std::nullopt;
}

/// What a spreadsheet puts above its rows: a title, or the names of the columns.
bool is_heading(std::string_view line) {
    const std::vector<std::string> fields = fields_of(line, ",;\t|");
    const auto names_a_start = [&](std::string_view word) { return contains_ignoring_case(fields[1], word); };
    return fields.size() < 2 || std::ranges::any_of(std::array{"start", "first", "from", "begin"}, names_a_start);
}

std::string line_for(const Cut& cut) {
    std::string line = std::format("{}, {}, {}", quoted_if_needed(printable(cut.name)), format_number(cut.first_frame),
                                   format_number(cut.last_frame));
    for (const std::string& bone : cut.bones)
        line += ", " + quoted_if_needed(bone);
    return line;
}

} // namespace

bool Cut::is_bind() const {
    return equal_ignoring_case(name, "Bind");
}

TakesFile parse_takes(std::string_view text) {
    TakesFile file;
    std::vector<std::string> take_names;
    size_t number = 0;
    for (const TextLine& line : lines_of(text)) {
        ++number;
        const std::string_view content = trim(line.content);
        if (is_take_line(line)) {
            take_names.push_back(takes::take_named_by(line));
        } else if (std::optional<Cut> cut = cut_in(content)) {
            cut->take = take_names.empty() ? "" : take_names.back();
            cut->line = number;
            file.cuts.push_back(std::move(*cut));
        } else if (!fields_of(content, ",;\t|").empty() && !(file.cuts.empty() && is_heading(content))) {
            file.problems.emplace_back(
                number, std::format("'{}' is not Name, FirstFrame, LastFrame, Bone, ...", content.substr(0, 60)));
        }
    }
    for (size_t i = 0; take_names.size() == 1 && i < file.cuts.size(); ++i) // a lone @take holds wherever it stands
        file.cuts[i].take = take_names[0];
    return file;
}

std::string with_cut(std::string_view text, const Cut& cut, const std::string& first_take) {
    std::vector<TextLine> lines = lines_of(text);
    if (cut.line > 0) {
        lines.at(cut.line - 1).content = line_for(cut);
        return joined(lines, line_end_of(text));
    }
    const auto named = [&](const Cut& any) { return any.take.empty() ? first_take : any.take; };
    const std::vector<Cut> cuts = parse_takes(std::string(text) + "\nprobe, 0, 0").cuts;
    if (!equal_ignoring_case(named(cut), named(cuts.back()))) {
        const auto above = lines.begin() + static_cast<ptrdiff_t>(cuts.size() > 1 ? cuts[0].line - 1 : 0);
        if (cuts.size() > 1 && std::none_of(lines.begin(), above, is_take_line))
            lines.insert(above, takes::take_line(named(cuts[0])));
        lines.push_back(takes::take_line(named(cut)));
    }
    lines.push_back({line_for(cut)});
    return joined(lines, line_end_of(text));
}

std::string without_cut(std::string_view text, const Cut& cut) {
    std::vector<TextLine> lines = lines_of(text);
    TextLine& line = lines.at(cut.line - 1);
    line = {"", std::string(trim(line.comment))};
    if (line.comment.empty())
        lines.erase(lines.begin() + static_cast<ptrdiff_t>(cut.line - 1));
    return joined(lines, line_end_of(text));
}

std::string plain_takes(std::string_view text, const Skeleton& bones) {
    std::vector<TextLine> lines = lines_of(text);
    const std::string_view line_end = line_end_of(text);
    for (TextLine& line : lines) {
        if (!cut_in(line.content) && !is_take_line(line) && !trim(line.content).empty())
            line.content = fields_of(line.content, ",;\t|").empty() ? "" : "# " + line.content;
    }
    for (Cut cut : parse_takes(text).cuts) {
        std::vector<std::string> spelled;
        std::set<int> listed;
        for (const std::string& field : cut.bones.empty() ? std::vector<std::string>{"*"} : cut.bones) {
            const std::vector<int> meant = bones_of_field(bones, field);
            if (meant.empty())
                spelled.push_back(field);
            for (const int bone : meant) {
                if (listed.insert(bone).second)
                    spelled.push_back(field_of_bone(bones, bone));
            }
        }
        cut.bones = std::move(spelled);
        TextLine& line = lines[cut.line - 1];
        line = {line.comment.empty() ? line_for(cut)
                                     : std::format("{}{}{}", trim(line.comment), line_end, line_for(cut))};
    }
    return joined(lines, line_end);
}

std::vector<int> bones_of_field(const Skeleton& bones, std::string_view field) {
    const bool subtree = field.ends_with("/*");
    const std::string_view name = subtree ? field.substr(0, field.size() - 2) : field;
    std::vector<int> named = bones_matching(bones, name);
    const bool exact = !named.empty();
    for (int bone = 0; !exact && bone < std::ssize(bones); ++bone) {
        if (name == "*" || equal_ignoring_case(bones[bone].name, name))
            named.push_back(bone);
    }
    std::vector<int> meant;
    for (const int root : named) {
        for (int bone = root; bone < (subtree ? bones[root].subtree_end : root + 1); ++bone)
            meant.push_back(bone);
    }
    return meant;
}

std::string field_of_bone(const Skeleton& bones, int bone) {
    return std::ranges::count(bones, bones[bone].name, &Bone::name) > 1 ? bone_path(bones, bone) : bones[bone].name;
}

} // namespace rigscope
