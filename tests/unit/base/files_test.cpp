#include "base/files.h"
#include "support/models.h"
#include "support/system.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::HasSubstr;

TEST(Files, WritingKeepsALinkAndLeavesNothingBehind) {
    if (is_windows)
        GTEST_SKIP();
    const TempFolder folder;
    const std::filesystem::path target = folder.write("target", "old");
    std::filesystem::create_symlink(target, folder.path() / "link");
    ASSERT_TRUE(write_file(folder.path() / "link", "new"));
    EXPECT_EQ(read_file(target).value(), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const TempFolder folder;
    EXPECT_THAT(read_file(folder.path()).error().message, HasSubstr("a folder"));
    EXPECT_THAT(write_file(folder.path() / "no/out.png", "x").error().message,
                HasSubstr("out.png: cannot write it: no such file"));
}

TEST(Files, TheRealPathIsWhereALinkLeads) {
    if (is_windows)
        GTEST_SKIP();
    const TempFolder folder;
    const std::filesystem::path root = std::filesystem::canonical(folder.path());
    folder.write("deep/work/scene", "");
    folder.write("desk/other", "");
    std::filesystem::create_symlink("deep/work", root / "work");
    std::filesystem::create_symlink("../work/scene", root / "desk/link");
    std::filesystem::create_symlink("link", root / "desk/chain");
    std::filesystem::create_symlink("../work/../absent", root / "desk/dangling");

    EXPECT_EQ(full_path(root / "desk/link"), root / "desk/link");
    EXPECT_EQ(real_path(root / "desk/link"), root / "deep/work/scene");
    EXPECT_EQ(real_path(root / "desk/chain"), root / "deep/work/scene");
    EXPECT_EQ(real_path(root / "desk/dangling"), root / "deep/absent");
    EXPECT_EQ(real_path(root / "desk/./new"), root / "desk/new");
}

} // namespace
} // namespace rigscope
