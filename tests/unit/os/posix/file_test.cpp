#include "os/file.h"
#include "os/path.h"
#include "support/models.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

namespace rigscope::os {
namespace {

TEST(OsFile, APipeIsRefusedWithoutWaitingForAWriter) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    EXPECT_EQ(os::read_file(folder.path() / "pipe").error().message, "this is not an ordinary file");
}

TEST(OsFile, WritingKeepsPermissions) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("file", "old");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    ASSERT_TRUE(os::write_file(file, "new"));
    EXPECT_EQ(os::read_file(file).value(), "new");
    EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms::owner_all);
}

TEST(OsFile, ADanglingLinkGetsItsTarget) {
    const TempFolder folder;
    std::filesystem::create_symlink("target", folder.path() / "link");
    ASSERT_TRUE(os::write_file(folder.path() / "link", "new"));
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path() / "link"));
    EXPECT_EQ(os::read_file(folder.path() / "target").value_or("absent"), "new");
}

TEST(OsFile, ALoopOfLinksIsAnError) {
    const TempFolder folder;
    std::filesystem::create_symlink("loop", folder.path() / "loop");
    EXPECT_FALSE(os::write_file(folder.path() / "loop", "new"));
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path() / "loop"));
}

TEST(OsFile, AFailedWriteLeavesTheOldFileWhole) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("file", "old");
    const auto write_to_a_full_disk = [&] {
        const rlimit five_bytes{5, 5};
        setrlimit(RLIMIT_FSIZE, &five_bytes);
        std::signal(SIGXFSZ, SIG_IGN);
        std::_Exit(os::write_file(file, "more than five") ? 1 : 0);
    };
    EXPECT_EXIT(write_to_a_full_disk(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(os::read_file(file).value(), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OsPath, BytesThatAreNoTextPass) {
    EXPECT_EQ(path_to_utf8(path_from_utf8("T\xFCr")), "T\xFCr");
}

} // namespace
} // namespace rigscope::os
