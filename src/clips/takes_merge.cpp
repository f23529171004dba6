#include "clips/takes_file.h"
#include "clips/takes_lines.h"

#include <algorithm>
#include <map>
#include <tuple>

// A three-way merge by lines. What a cut means depends on an @take line somewhere above it, which the other side may
// have moved or removed. So each cut carries its take through the merge, and the @take lines are mended afterwards.
namespace rigscope {
namespace {

struct MergeLine {
    takes::TextLine text;
    std::string whole; ///< its content and comment
    std::string above; ///< the whole line before it
    bool is_cut = false;
    std::string take;

    MergeLine* in_base = nullptr;  ///< the same line there; null if this side added it
    MergeLine* in_other = nullptr; ///< the same line on the other side
};

using MergeLines = std::vector<MergeLine>;
using LineList = std::vector<MergeLine*>;

MergeLines merge_lines_of(std::string_view text) {
    MergeLines lines;
    for (const takes::TextLine& line : takes::lines_of(text))
        lines.push_back(
            {.text = line, .whole = line.content + line.comment, .above = lines.empty() ? "" : lines.back().whole});
    for (const Cut& cut : parse_takes(text).cuts) {
        lines[cut.line - 1].is_cut = true;
        lines[cut.line - 1].take = cut.take;
    }
    return lines;
}

template <typename Wanted>
LineList lines_where(MergeLines& lines, const Wanted& wanted) {
    LineList list;
    for (MergeLine& line : lines) {
        if (wanted(line))
            list.push_back(&line);
    }
    return list;
}

/// Points the `link` of each line that has none yet at the first candidate with the same id, and takes that candidate
/// out of the list.
template <typename IdOf>
void link_by_id(const LineList& lines, MergeLine* MergeLine::* link, LineList& candidates, const IdOf& id_of) {
    std::multimap<std::invoke_result_t<IdOf, const MergeLine&>, size_t> free_candidates;
    for (size_t i = 0; i < candidates.size(); ++i)
        free_candidates.emplace(id_of(*candidates[i]), i);
    for (MergeLine* line : lines) {
        const auto found = free_candidates.lower_bound(id_of(*line));
        if (line->*link == nullptr && found != free_candidates.end() && found->first == id_of(*line))
            line->*link = std::exchange(candidates[free_candidates.extract(found).mapped()], nullptr);
    }
    std::erase(candidates, nullptr);
}

/// Lines are the same if their text and their take are. Of several such, as blank lines are, those go together that
/// have the same line above them.
void link_same_lines(const LineList& lines, MergeLine* MergeLine::* link, LineList& candidates) {
    link_by_id(lines, link, candidates,
               [](const MergeLine& line) { return std::tie(line.whole, line.take, line.above); });
    link_by_id(lines, link, candidates, [](const MergeLine& line) { return std::tie(line.whole, line.take); });
}

void link_to_base(MergeLines& side, MergeLines& base) {
    const auto any_line = [](const MergeLine&) { return true; };
    LineList removed = lines_where(base, any_line);
    link_same_lines(lines_where(side, any_line), &MergeLine::in_base, removed);

    // Cuts that stood under no @take are still the same lines once one is put above them, as with_cut does.
    const auto first_cut = std::ranges::find(side, true, &MergeLine::is_cut);
    if (first_cut == side.end())
        return;
    std::erase_if(removed, [](const MergeLine* line) { return !line->take.empty(); });
    link_by_id(lines_where(side, [&](const MergeLine& line) { return line.is_cut && line.take == first_cut->take; }),
               &MergeLine::in_base, removed, [](const MergeLine& line) { return line.whole; });
}

/// Links the lines of the base that both sides left, and the lines that both added.
void link_sides(MergeLines& edited, MergeLines& outside) {
    const auto is_added = [](const MergeLine& line) { return line.in_base == nullptr; };
    const auto is_left = [](const MergeLine& line) { return line.in_base != nullptr; };
    LineList left_outside = lines_where(outside, is_left);
    link_by_id(lines_where(edited, is_left), &MergeLine::in_other, left_outside,
               [](const MergeLine& line) { return line.in_base; });
    LineList added_outside = lines_where(outside, is_added);
    link_same_lines(lines_where(edited, is_added), &MergeLine::in_other, added_outside);
    for (MergeLine& line : edited) {
        if (line.in_other != nullptr)
            line.in_other->in_other = &line;
    }
}

/// A line of both sides differs in its take only if one of them, or each, has named the first take.
void settle_first_take(MergeLines& edited) {
    for (MergeLine& line : edited) {
        MergeLine* const twin = line.in_other;
        if (twin == nullptr || line.take.empty() || line.take == twin->take)
            continue;
        if (twin->take.empty()) {
            twin->take = line.take;
        } else { // each gave it another name, so the edited line stays as well, as an addition
            line.in_base = nullptr;
            line.in_other = nullptr;
        }
    }
}

bool is_added_here_only(const MergeLine& line) {
    return line.in_base == nullptr && line.in_other == nullptr;
}

/// The lines of `outside` that stay, with each that only `edited` has after the line that it followed there. Where
/// both sides added lines at one place, those of `outside` go first, up to any @take line among them.
LineList interleave(MergeLines& edited, MergeLines& outside) {
    std::vector<LineList> inserted_before(outside.size() + 1);
    size_t place = 0;
    for (MergeLine& line : edited) {
        if (line.in_other != nullptr) {
            place = static_cast<size_t>(line.in_other - outside.data()) + 1;
        } else if (is_added_here_only(line)) {
            while (place < outside.size() && is_added_here_only(outside[place]) &&
                   !takes::is_take_line(outside[place].text))
                ++place;
            inserted_before[place].push_back(&line);
        }
    }

    LineList merged = std::move(inserted_before[0]);
    for (size_t i = 0; i < outside.size(); ++i) {
        const bool removed_by_edited = outside[i].in_base != nullptr && outside[i].in_other == nullptr;
        if (!removed_by_edited)
            merged.push_back(&outside[i]);
        merged.insert(merged.end(), inserted_before[i + 1].begin(), inserted_before[i + 1].end());
    }
    return merged;
}

/// Puts an @take line above each cut that would otherwise be read as another take's.
std::vector<takes::TextLine> with_needed_take_lines(const LineList& lines) {
    std::vector<takes::TextLine> text;
    std::optional<std::string> current; // unknown above the first @take, since a lone one holds upwards too
    for (const MergeLine* line : lines) {
        if (takes::is_take_line(line->text)) {
            current = takes::take_named_by(line->text);
        } else if (line->is_cut && current != line->take) {
            text.push_back(takes::take_line(line->take));
            current = line->take;
        }
        text.push_back(line->text);
    }
    return text;
}

} // namespace

std::string merged_takes(std::string_view base, std::string_view edited, std::string_view outside) {
    if (outside == base || outside == edited)
        return std::string(edited);
    if (edited == base)
        return std::string(outside);

    MergeLines base_lines = merge_lines_of(base);
    MergeLines edited_lines = merge_lines_of(edited);
    MergeLines outside_lines = merge_lines_of(outside);
    link_to_base(edited_lines, base_lines);
    link_to_base(outside_lines, base_lines);
    link_sides(edited_lines, outside_lines);
    settle_first_take(edited_lines);
    const LineList merged = interleave(edited_lines, outside_lines);

    std::vector<takes::TextLine> lines;
    for (const MergeLine* line : merged)
        lines.push_back(line->text);
    const std::string_view line_end = takes::line_end_of(outside);
    std::string text = takes::joined(lines, line_end);
    const auto has_its_take = [&](const Cut& cut) { return cut.take == merged[cut.line - 1]->take; };
    if (std::ranges::all_of(parse_takes(text).cuts, has_its_take))
        return text;
    return takes::joined(with_needed_take_lines(merged), line_end);
}

} // namespace rigscope
