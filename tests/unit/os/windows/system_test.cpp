#include "os/child_process.h"
#include "os/file.h"
#include "os/path.h"
#include "os/process.h"
#include "support/models.h"

#include <gmock/gmock.h>

#include <fstream>
#include <future>

namespace rigscope::os {
namespace {

/// It lies beside this program, where a bare name is looked for first.
std::unique_ptr<ChildProcess> child_that(const std::string& plays, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"windows_child", plays});
    return ChildProcess::start(std::move(words)).value();
}

TEST(WindowsChild, GetsEachWordAsItIs) {
    std::vector<std::string> words{"", "Tür テスト", "%PATH%", "a\nb", "*"};
    for (int number = 0; number < 4 * 4 * 4 * 4; ++number) { // each way to mix what the quoting is about
        std::string& word = words.emplace_back();
        for (int rest = number + 256; rest > 1; rest /= 4)
            word += "\\\" a"[rest % 4];
    }
    std::string expected;
    for (const std::string& word : words)
        expected += word + '|';
    const auto child = child_that("echo", words);
    EXPECT_EQ(child->read_to_end(), expected);
    EXPECT_EQ(child->wait().ending, Ending::Exited);
    EXPECT_EQ(child->wait().code, 3);
}

TEST(WindowsChild, SaysHowItEnded) {
    EXPECT_EQ(child_that("overrun")->wait().ending, Ending::OutOfTime);
    EXPECT_EQ(child_that("lift")->wait().ending, Ending::Exited);
    EXPECT_EQ(child_that("abort")->wait().cause, "aborted");
    EXPECT_EQ(child_that("throw")->wait().cause, "aborted");
    EXPECT_EQ(child_that("fault")->wait().cause, "access violation");
    EXPECT_EQ(ChildProcess::start({"rigscope-absent"}).error().message,
              "cannot start rigscope-absent: no such file or directory");
}

TEST(WindowsChild, ItsTokenIsLiveUntilItIsKilled) {
    const auto child = child_that("wait");
    std::string token(64, ' ');
    child->read(token);
    std::erase(token, '\0');
    EXPECT_TRUE(process_is_running(token));
    EXPECT_FALSE(process_is_running(token + "1"));
    std::future<ExitStatus> status = std::async(std::launch::async, [&] { return child->wait(); });
    child->kill();
    EXPECT_EQ(status.get().ending, Ending::Killed);
    EXPECT_FALSE(process_is_running(token));
}

TEST(WindowsPath, IsWrittenWithSlashesAndShownAsItIs) {
    EXPECT_EQ(path_to_utf8(LR"(C:\Tür\テ.x)"), "C:/Tür/テ.x");
    EXPECT_EQ(path_to_native_utf8(LR"(C:\Tür\テ.x)"), R"(C:\Tür\テ.x)");
    EXPECT_EQ(path_from_utf8("T\xFCr").native(), L"T\uFFFDr");
}

TEST(WindowsPath, KeepsItsDriveOrShare) {
    EXPECT_EQ(os::full_path("C:/a/../b.x").native(), LR"(C:\b.x)");
    EXPECT_EQ(os::full_path("//server/share/a/../b.x").native(), LR"(\\server\share\b.x)");
    EXPECT_EQ(path_from_folder("C:/a", "//server/share/b.x").native(), L"//server/share/b.x");
    EXPECT_EQ(path_to_utf8(way_from_folder(R"(C:\a\b)", R"(C:\a\c.x)")), "../c.x");
    EXPECT_EQ(path_to_utf8(way_from_folder(R"(C:\a)", R"(D:\c.x)")), "D:/c.x");
    EXPECT_EQ(path_to_utf8(way_from_folder(R"(\\one\share\a)", R"(\\one\share\c.x)")), "../c.x");
    EXPECT_EQ(path_to_utf8(way_from_folder(R"(\\one\share\a)", R"(\\two\share\c.x)")), "//two/share/c.x");
}

TEST(WindowsFile, OneThatIsHeldOpenStaysWhole) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("file", "old");
    std::ifstream holder(file);
    EXPECT_EQ(os::write_file(file, "new").error().message, "another program has it open");
    EXPECT_EQ(os::read_file(file).value(), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    holder.close();
    EXPECT_TRUE(os::write_file(file, "new"));
}

} // namespace
} // namespace rigscope::os
