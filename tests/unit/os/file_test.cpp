#include "os/file.h"
#include "os/file_stamp.h"
#include "os/path.h"
#include "support/models.h"

#include <gmock/gmock.h>

#include <future>

namespace rigscope::os {
namespace {

namespace fs = std::filesystem;

ptrdiff_t entry_count(const TempFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(OsFile, ReadsAsMuchAsIsAskedFor) {
    const TempFolder folder;
    const std::string bytes("a\0b\r\n", 5);
    const fs::path file = folder.write("file", bytes);
    EXPECT_EQ(os::read_file(file).value(), bytes);
    EXPECT_EQ(os::read_file(file, 1).value(), "a");
    EXPECT_EQ(os::read_file(folder.path() / "absent").error().message, "no such file or directory");
}

TEST(OsFile, OverwritingKeepsTheVeryFile) {
    const TempFolder folder;
    const fs::path file = folder.write("file", "older");
    const uint64_t identity = stamp_of(file).identity;
    ASSERT_TRUE(overwrite_file(file, "new"));
    EXPECT_EQ(os::read_file(file).value(), "new");
    EXPECT_EQ(stamp_of(file).identity, identity);
}

TEST(OsFile, ThreadsWriteInOneFolderAtOnce) {
    const TempFolder folder;
    const auto keeps_its_own = [&](const std::string& name) {
        const fs::path file = folder.path() / name;
        for (int round = 0; round < 30; ++round) {
            if (!os::write_file(file, name) || os::read_file(file).value_or("") != name)
                return false;
        }
        return true;
    };
    std::future<bool> other = std::async(std::launch::async, keeps_its_own, "one");
    EXPECT_TRUE(keeps_its_own("two"));
    EXPECT_TRUE(other.get());
    EXPECT_EQ(entry_count(folder), 2);
}

TEST(FileStamp, TellsVersionsApart) {
    const TempFolder folder;
    const fs::path file = folder.path() / "file";
    EXPECT_EQ(stamp_of(file), FileStamp());
    folder.write("file", "old");
    const FileStamp old = stamp_of(file);
    EXPECT_EQ(old.size_bytes, 3U);
    EXPECT_EQ(stamp_of(file), old);
    ASSERT_TRUE(os::write_file(file, "new")); // of the same size, and perhaps within one tick of the clock
    EXPECT_NE(stamp_of(file), old);
}

TEST(FileStamp, ACopyWithAnOldDateWasWrittenNow) {
    const TempFolder folder;
    const fs::path file = folder.write("file", "copy");
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(24));
    EXPECT_LT(std::chrono::abs(std::chrono::system_clock::now() - stamp_of(file).written), std::chrono::minutes(1));
}

TEST(OsPath, TextIsUtf8) {
    EXPECT_EQ(path_from_utf8("Tür/テ.x"), fs::path(u8"Tür/テ.x"));
    EXPECT_EQ(path_to_utf8(u8"Tür/テ.x"), "Tür/テ.x");
}

} // namespace
} // namespace rigscope::os
