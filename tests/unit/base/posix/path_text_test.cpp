#include "base/encoding.h"
#include "base/files.h"
#include "support/arbitrary.h"

// Here a file's name is any run of bytes.
namespace rigscope {
namespace {

RC_GTEST_PROP(PathText, AnyBytesSurvive, (const std::string& bytes)) {
    RC_ASSERT(is_utf8(path_to_text(bytes)));
    RC_ASSERT(path_from_text(path_to_text(bytes)).string() == bytes);
}

// Random bytes are almost never UTF-8, so this builds names from whole characters and parts of them.
RC_GTEST_PROP(PathText, AnyMixOfCharactersAndEscapesSurvives, ()) {
    const auto piece = rc::gen::element<std::string>("a", "/", "ü", "\uF77F", "\uF780", "\uF7BC", "\uF7FF", "\uF800",
                                                     "\xEF\x9E", "\xBC");
    std::string bytes;
    for (int count = any_index(6); count > 0; --count)
        bytes += *piece;
    RC_ASSERT(is_utf8(path_to_text(bytes)));
    RC_ASSERT(path_from_text(path_to_text(bytes)).string() == bytes);
}

TEST(PathText, OnlyWhatMustBeIsEscaped) {
    EXPECT_EQ(path_to_text("Tür\uF77F\uF800.x"), "Tür\uF77F\uF800.x");
    EXPECT_EQ(path_to_text("a\uF7BC.x"), "a\uF7EF\uF79E\uF7BC.x");
}

TEST(PathText, ReleasedScenesKeepTheirMeaning) {
    EXPECT_EQ(path_to_text("ü/T\xFCr.x"), "\uF7C3\uF7BC/T\uF7FCr.x");
    EXPECT_EQ(path_from_text("\uF7C3\uF7BC/T\uF7FCr.x").string(), "ü/T\xFCr.x");
}

} // namespace
} // namespace rigscope
