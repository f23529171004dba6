#include "ui/toolkit/cut_text.h"

#include "base/utf8.h"

#include <gtest/gtest.h>

namespace rigscope::ui {
namespace {

float characters_in(std::string_view text) {
    float count = 0;
    for (; !text.empty(); take_character(text))
        ++count;
    return count;
}

TEST(CutText, KeepsBothEndsAndWholeCharacters) {
    EXPECT_EQ(cut_in_the_middle("LeftHandIndex1", 14, characters_in), "LeftHandIndex1");
    EXPECT_EQ(cut_in_the_middle("LeftHandIndex1", 10, characters_in), "Left…ndex1");
    EXPECT_EQ(cut_in_the_middle("左手の人差し指", 5, characters_in), "左手…し指");
    EXPECT_EQ(cut_in_the_middle("Hips", -3, characters_in), "…");
    EXPECT_EQ(cut_in_the_middle("", -3, characters_in), "");
}

TEST(CutText, LinesBreakOnlyAtBlanks) {
    EXPECT_EQ(broken_at_blanks("it slides 0.07 m in tank.fbx", 12, characters_in), "it slides\n0.07 m in\ntank.fbx");
    EXPECT_EQ(broken_at_blanks("overlong word", 3, characters_in), "overlong\nword");
}

} // namespace
} // namespace rigscope::ui
