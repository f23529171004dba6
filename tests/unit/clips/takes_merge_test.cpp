#include "base/text.h"
#include "clips/takes_file.h"
#include "support/arbitrary.h"

#include <algorithm>
#include <format>
#include <set>

namespace rigscope {
namespace {

constexpr const char* first_take = "First";

std::string any_take() {
    return std::array{"First", "Second", "Third, or #3"}.at(any_index(3));
}

/// From so few that both sides often have the same one, and one side has it twice.
std::string any_common_line() {
    return std::array{"", "# note", "Bind, 0, 0", "Idle, 1, 2 # slow", "not a cut"}.at(any_index(5));
}

std::string any_line(const std::string& new_name) {
    switch (any_index(6)) {
    case 0: return any_common_line();
    case 1: return "# about " + new_name;
    case 2: return std::format("@take \"{}\"", any_take());
    default: return new_name + ", 1, 2";
    }
}

std::vector<std::string> lines_in(std::string_view text) {
    std::vector<std::string> lines;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return lines;
}

std::string text_of(const std::vector<std::string>& lines) {
    return lines.empty() ? "" : std::format("{}\n", join(lines, "\n"));
}

std::string any_text() {
    std::vector<std::string> lines;
    for (int count = any_index(9); count > 0; --count)
        lines.push_back(any_line(std::format("old{}", count)));
    return text_of(lines);
}

/// One change, as the window or a text editor would make it.
std::string with_any_change(const std::string& text, const std::string& new_name) {
    std::vector<std::string> lines = lines_in(text);
    const std::vector<Cut> cuts = parse_takes(text).cuts;
    const int kind = any_index(5);
    if (kind == 0)
        return with_cut(text, {new_name, 3, 4, {}, any_take()}, first_take);
    if (kind == 1 && !cuts.empty())
        return without_cut(text, cuts[any_index(cuts.size())]);
    if (kind == 2 && !cuts.empty()) {
        Cut renamed = cuts[any_index(cuts.size())];
        renamed.name = new_name;
        return with_cut(text, renamed, first_take);
    }
    if (kind == 3 && !lines.empty())
        lines.erase(lines.begin() + any_index(lines.size()));
    else
        lines.insert(lines.begin() + any_index(lines.size() + 1), any_line(new_name));
    return text_of(lines);
}

std::string with_any_changes(std::string text, const char* author) {
    for (int count = 1 + any_index(4); count > 0; --count)
        text = with_any_change(text, std::format("{}{}", author, count));
    return text;
}

/// Every line but the @take lines, with the take that it cuts, if it is a cut.
using Meaning = std::pair<std::string, std::string>;

std::multiset<Meaning> meanings_of(const std::string& text) {
    std::vector<Meaning> lines;
    for (const std::string& line : lines_in(text))
        lines.emplace_back(line, "no cut");
    for (const Cut& cut : parse_takes(text).cuts)
        lines.at(cut.line - 1).second = cut.take;
    std::erase_if(lines, [](const Meaning& line) { return line.first.starts_with("@take"); });
    return {lines.begin(), lines.end()};
}

std::ptrdiff_t count_of(const std::string& line, const std::string& text) {
    return std::ranges::count(lines_in(text), line);
}

struct AnyMerge {
    std::string base = any_text();
    std::string edited = with_any_changes(base, "mine");
    std::string outside = with_any_changes(base, "theirs");
    std::string merged = merged_takes(base, edited, outside);

    AnyMerge() {
        RC_LOG() << std::format("base:\n{}edited:\n{}outside:\n{}merged:\n{}", base, edited, outside, merged);
    }
};

RC_GTEST_PROP(TakesMerge, WithAnUnchangedSideOrTheSameChangeIsTheIdentity, ()) {
    const std::string base = any_text();
    const std::string changed = with_any_changes(base, "new");
    RC_ASSERT(merged_takes(base, changed, base) == changed);
    RC_ASSERT(merged_takes(base, base, changed) == changed);
    RC_ASSERT(merged_takes(base, changed, changed) == changed);
}

RC_GTEST_PROP(TakesMerge, LosesNoLineThatASideAddedOrBothLeft, ()) {
    const AnyMerge merge;
    for (const auto& [line, take] : meanings_of(merge.edited + merge.outside)) {
        const std::ptrdiff_t before = count_of(line, merge.base);
        const std::ptrdiff_t edited = count_of(line, merge.edited);
        const std::ptrdiff_t outside = count_of(line, merge.outside);
        const std::ptrdiff_t added = std::max({edited - before, outside - before, std::ptrdiff_t{0}});
        const std::ptrdiff_t left_by_both = std::min(edited, before) + std::min(outside, before) - before;
        RC_ASSERT(count_of(line, merge.merged) >= added + std::max(left_by_both, std::ptrdiff_t{0}));
    }
}

RC_GTEST_PROP(TakesMerge, DropsALineThatOneSideRemovedAndTheOtherLeft, ()) {
    const AnyMerge merge;
    const std::multiset<Meaning> before = meanings_of(merge.base);
    for (const Meaning& line : before) {
        const auto is_dropped = [&](const std::string& remover, const std::string& other) {
            return count_of(line.first, merge.base) == 1 && count_of(line.first, remover) == 0 &&
                   count_of(line.first, other) == 1 && meanings_of(other).contains(line);
        };
        if (is_dropped(merge.edited, merge.outside) || is_dropped(merge.outside, merge.edited))
            RC_ASSERT(count_of(line.first, merge.merged) == 0);
    }
}

RC_GTEST_PROP(TakesMerge, KeepsEachCutUnderItsOwnTake, ()) {
    const AnyMerge merge;
    const std::multiset<Meaning> merged = meanings_of(merge.merged);
    std::multiset<Meaning> of_either = meanings_of(merge.edited);
    of_either.merge(meanings_of(merge.outside));
    for (const Meaning& line : merged)
        RC_ASSERT(of_either.contains(line));
    for (const Meaning& line : of_either) {
        if (count_of(line.first, merge.base) == 0)
            RC_ASSERT(merged.contains(line));
    }
}

TEST(TakesMerge, LargeFrameNumbersHaveNoExponent) {
    EXPECT_EQ(with_cut("", {"Late", 100000, 200000}, "Walk"), "Late, 100000, 200000\n");
}

TEST(TakesMerge, KeepsWhatEitherSideDid) {
    const std::string base = "A, 0, 1\nB, 1, 2\nC, 2, 3\n";
    EXPECT_EQ(merged_takes(base, "A, 0, 1\nC, 2, 3\nMine, 4, 5\n", "# by hand\nB, 1, 2\nC, 2, 3\nTheirs, 6, 7\n"),
              "# by hand\nC, 2, 3\nTheirs, 6, 7\nMine, 4, 5\n");
    EXPECT_EQ(merged_takes("A, 0, 1\n", "A, 0, 2\n", "A, 0, 3\n"), "A, 0, 3\nA, 0, 2\n");
}

TEST(TakesMerge, KeepsAnEditorsOrderBlankLinesAndLineEnds) {
    EXPECT_EQ(merged_takes("A, 0, 1\nB, 1, 2\n\nC, 2, 3\n", "A, 0, 1\nB, 1, 2\n\nMine, 4, 5\n",
                           "B, 1, 2\r\n\r\nC, 2, 3\r\n\r\nA, 0, 1"),
              "B, 1, 2\r\n\r\nMine, 4, 5\r\n\r\nA, 0, 1\r\n");
}

TEST(TakesMerge, TheSameLineUnderAnotherTakeIsAnotherCut) {
    const std::string base = "@take Walk\nIdle, 0, 1\n@take Run\n";
    EXPECT_EQ(merged_takes(base, "@take Walk\n@take Run\n", base + "Idle, 0, 1\n"),
              "@take Walk\n@take Run\nIdle, 0, 1\n");
}

TEST(TakesMerge, WritesTheTakeLinesThatItsCutsNeed) {
    const std::string base = "@take Walk\nA, 0, 1\n@take Run\nB, 1, 2\n";
    EXPECT_EQ(merged_takes(base, base + "Mine, 4, 5\n", "@take Walk\nA, 0, 1\n"),
              "@take Walk\nA, 0, 1\n@take Run\nMine, 4, 5\n");
    EXPECT_EQ(merged_takes("", "@take Run\nMine, 4, 5\n", "Theirs, 6, 7\n"),
              "@take\nTheirs, 6, 7\n@take Run\nMine, 4, 5\n");
}

TEST(TakesMerge, NamingTheFirstTakeDoesNotBringBackARemovedCut) {
    const std::string base = "A, 0, 1\nB, 1, 2\n";
    EXPECT_EQ(merged_takes(base, with_cut(base, {"Mine", 4, 5, {}, "Run"}, "Walk"), "B, 1, 2\n"),
              "@take Walk\nB, 1, 2\n@take Run\nMine, 4, 5\n");
}

} // namespace
} // namespace rigscope
