#include "base/base64.h"
#include "base/encoding.h"
#include "base/json_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "support/arbitrary.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;

TEST(Text, ShortNamesInLatin1AreDecoded) {
    for (const auto& [bytes, expected] : {std::pair("T\xFCr", "Tür"),
                                          {"T\xEAte", "Tête"},
                                          {"\xC9paule", "Épaule"},
                                          {"\xD6L", "ÖL"},
                                          {"a \x96 b", "a – b"},
                                          {"\x80", "€"},
                                          {"Tür", "Tür"}})
        EXPECT_EQ(decode_string(bytes), expected);
}

TEST(Text, ShortNamesInShiftJisAreDecoded) {
    for (const auto& [bytes, expected] : {std::pair("\x83\x65\x83\x8C\x83\x72", "テレビ"),
                                          {"\x94\xAF.bmp", "髪.bmp"},
                                          {"\x98\x72", "腕"},
                                          {"\x95\x5C", "表"},
                                          {"\xC3\xDA\xCB\xDE", "ﾃﾚﾋﾞ"}})
        EXPECT_EQ(decode_string(bytes), expected);
}

TEST(Text, TheStringsOfOneFileShareACharset) {
    std::string ambiguous = "\xE4\x5C"; // also "ä\" in Latin-1
    std::string japanese = "\x93\xAA";
    std::string utf8 = "Tür";
    decode_strings(std::array{&ambiguous, &japanese, &utf8});
    EXPECT_THAT((std::array{ambiguous, japanese, utf8}), ElementsAre("臀", "頭", "Tür"));
}

RC_GTEST_PROP(Text, AnyFileDecodesToUtf8, (const std::string& bytes)) {
    RC_ASSERT(is_utf8(decode_text_file(bytes)));
    RC_ASSERT(is_utf8(decode_text_file("\xFF\xFE" + bytes)));
}

TEST(Text, ControlCharactersAndInvalidBytesAreEscaped) {
    EXPECT_EQ(printable("ü\x1B[2J\u009B2J\xFC"), R"(ü\x1B[2J\u009B2J\xFC)");
}

TEST(Text, OrdinaryNumbersHaveNoExponent) {
    EXPECT_EQ(format_number(100000.0), "100000");
    EXPECT_EQ(format_number(-0.0001F), "-0.0001");
    EXPECT_EQ(format_number(0.1F), "0.1");
    EXPECT_EQ(format_number(0.0), "0");
    EXPECT_EQ(format_number(1e-5), "1e-05");
    EXPECT_EQ(format_number(1e29), "1e+29");
}

RC_GTEST_PROP(Text, FormattedNumbersReadBackExactly, (uint64_t bits)) {
    const double value = std::ldexp(static_cast<double>(bits >> 11U), static_cast<int>(bits % 200) - 150);
    RC_ASSERT(parse_number(format_number(value)) == value);
}

TEST(Text, StringsAreJoined) {
    EXPECT_EQ(join(std::array{"", "a", "b"}, ", "), ", a, b");
    EXPECT_EQ(join(std::vector<std::string>(), ", "), "");
}

TEST(Text, ByteOrderMarksAreDropped) {
    EXPECT_EQ(without_byte_order_mark("\xEF\xBB\xBFhi"), "hi");
    EXPECT_EQ(without_byte_order_mark(std::string("\xFF\xFEh\0i\0", 6)), "hi");
    EXPECT_EQ(without_byte_order_mark(std::string("\xFE\xFF\0h\0i", 6)), "hi");
}

RC_GTEST_PROP(Text, AnyBytesPrintAsOneLineOfUtf8, (const std::string& bytes)) {
    RC_ASSERT(is_utf8(printable(bytes)));
    RC_ASSERT(printable(bytes).find('\n') == std::string::npos);
}

TEST(Text, OnlyWellFormedUtf8IsUtf8) {
    EXPECT_TRUE(is_utf8(std::string("a\0ü€\uFFFF\U0010FFFF", 14)));
    // Too long, a surrogate, beyond Unicode, cut short, and with no beginning.
    for (const char* text : {"\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "a\xE2\x82", "a\x80"})
        EXPECT_FALSE(is_utf8(text)) << printable(text);
}

TEST(Text, CodePointsAreTakenOneByOne) {
    std::string_view text = "aü€\U0001F600\xFC";
    for (const char32_t expected : {U'a', U'ü', U'€', U'\U0001F600', U'\xFC'})
        EXPECT_EQ(take_code_point(text), expected);
    EXPECT_EQ(text, "");
}

TEST(Text, EveryScriptIsLowered) {
    EXPECT_EQ(to_lower("TÜR×ΩЁЖ_ŁŐＡ"), "tür×ωёж_łőａ");
    EXPECT_EQ(to_lower("T\xDCR\xE2\x82"), "t\xDCr\xE2\x82");
    EXPECT_TRUE(contains_ignoring_case("Lewa_ŁAPA", "łapa"));
}

TEST(Text, CaseIsIgnoredWhereItChangesTheLength) {
    EXPECT_TRUE(equal_ignoring_case("STRAẞE", "straße"));
    EXPECT_FALSE(equal_ignoring_case("STRAẞE", "straßen"));
    EXPECT_FALSE(equal_ignoring_case("T\xDCR", "tür"));
}

RC_GTEST_PROP(Text, IgnoringCaseIsComparingInLowerCase, ()) {
    const auto any_name = [] {
        std::string name;
        for (int count = any_index(3); count > 0; --count)
            name += *rc::gen::element<std::string>("k", "K", "\u212A", "ü", "Ü", "\xC3", "\x9C");
        return name;
    };
    const std::string a = any_name();
    const std::string b = any_name();
    RC_ASSERT(equal_ignoring_case(a, b) == (to_lower(a) == to_lower(b)));
}

TEST(Text, JsonNumbersAreShortestAndFinite) {
    const std::array numbers{0.1F, -0.0F, 1e-20F, -123.456F, std::numeric_limits<float>::infinity()};
    EXPECT_EQ(json_numbers(numbers), "[0.1,0.0,1e-20,-123.456,null]");
    EXPECT_EQ(json_numbers({}), "[]");
}

TEST(Text, NumbersAreWholeWordsAndFinite) {
    EXPECT_EQ(parse_number("+1.5e2"), 150);
    for (const char* text : {"", "1x", "nan", "inf", "1e999", "+-1"})
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

TEST(Text, NearestNamesComeFirst) {
    const std::vector<std::string> names{"hatch_geo", "canon_geo", "turret_geo"};
    EXPECT_THAT(nearest_names("Cannon_geo", names, 1), ElementsAre("canon_geo"));
    EXPECT_THAT(nearest_names("turret", names, 1), ElementsAre("turret_geo"));
}

TEST(Text, SmallFormats) {
    EXPECT_EQ(counted(1234567, "bone"), "1,234,567 bones");
    EXPECT_EQ(json_string("a\"\\\n"), R"("a\"\\\n")");
    EXPECT_EQ(json_string("T\xFCr"), "\"T\uFFFDr\"");
    EXPECT_EQ(decode_base64("aGVs\nbG8="), "hello");
}

} // namespace
} // namespace rigscope
