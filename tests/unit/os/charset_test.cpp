#include "os/charset.h"

#include <gtest/gtest.h>

namespace rigscope::os {
namespace {

TEST(Charset, InvalidSequencesAreReplaced) {
    EXPECT_EQ(decode("\x80\x80", Charset::Windows1252), "€€");
    EXPECT_EQ(decode("\x81", Charset::Windows1252), replacement_character);
    EXPECT_EQ(decode("\x81\xFC", Charset::Windows1252), "\uFFFDü");
    EXPECT_EQ(decode("\x83\x65\xB1", Charset::ShiftJis), "テｱ");
    EXPECT_EQ(decode("\x83", Charset::ShiftJis), replacement_character);
    EXPECT_EQ(decode("\xFE\xFF\x30\xC6", Charset::Utf16), "テ");
    EXPECT_EQ(decode("\xFF\xFE\xC6\x30", Charset::Utf16), "テ");
    EXPECT_EQ(decode("\xFF\xFE\xC6\x30\xC6", Charset::Utf16), "テ");
    EXPECT_EQ(decode("\xFF\xFE\xC6\x30\x3D\xD8", Charset::Utf16), "テ\uFFFD"); // half of a surrogate pair
}

} // namespace
} // namespace rigscope::os
