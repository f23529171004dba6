#include "os/child_process.h"
#include "os/process.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <future>

namespace rigscope::os {
namespace {

std::unique_ptr<ChildProcess> shell(const std::string& script) {
    return ChildProcess::start({"sh", "-c", script}).value();
}

TEST(ChildProcess, GivesItsOutputAndStatusButNotItsErrors) {
    const auto child = shell("printf abcde; echo complaint >&2; exit 3");
    std::string first(2, ' ');
    EXPECT_EQ(child->read(first), 2U);
    EXPECT_EQ(first, "ab");
    EXPECT_EQ(child->read_to_end(), "cde");
    EXPECT_EQ(child->wait().ending, Ending::Exited);
    EXPECT_EQ(child->wait().code, 3);
}

TEST(ChildProcess, ItsWordsMeetNoShell) {
    EXPECT_EQ(ChildProcess::start({"printf", "%s|", "a b", "$HOME", "*"}).value()->read_to_end(), "a b|$HOME|*|");
}

TEST(ChildProcess, SaysHowItEnded) {
    EXPECT_EQ(shell("kill -PROF $$")->wait().ending, Ending::OutOfTime);
    const ExitStatus crash = shell("ulimit -c 0; kill -SEGV $$")->wait();
    EXPECT_EQ(crash.ending, Ending::Crashed);
    EXPECT_EQ(crash.cause, "segmentation fault");
}

TEST(ChildProcess, OneThreadKillsWhileAnotherWaits) {
    const auto child = shell("exec sleep 20");
    std::future<ExitStatus> status = std::async(std::launch::async, [&] { return child->wait(); });
    child->kill();
    EXPECT_EQ(status.get().ending, Ending::Killed);
}

TEST(ChildProcess, AProcessThatHasHadThreadsIsNeverCopied) {
    std::thread([] {}).join();
    const auto child = ChildProcess::start({"sh", "-c", "exit 3"}, [] { return 4; }).value();
    EXPECT_EQ(child->wait().code, 3);
}

TEST(ChildProcess, AMissingProgramIsAnError) {
    EXPECT_TRUE(is_on_path("sh"));
    EXPECT_FALSE(is_on_path("rigscope-absent"));
    EXPECT_EQ(ChildProcess::start({"rigscope-absent"}).error().message,
              "cannot start rigscope-absent: no such file or directory");
}

TEST(ProcessToken, NamesThisProcessAndNoOtherWithItsId) {
    EXPECT_THAT(process_token(), testing::MatchesRegex(std::format("{}-[0-9]+", getpid())));
    EXPECT_TRUE(process_is_running(process_token()));
    EXPECT_FALSE(process_is_running(process_token() + "1"));
    for (const char* text : {"", "-", "notes", "my-scene"})
        EXPECT_FALSE(process_is_running(text)) << text;
}

TEST(ProcessToken, AReleasedAutosaveIsLiveUntilItsProcessEnds) {
    const auto child = shell(R"(awk '{ printf "%s-%s", $1, $22 }' /proc/$$/stat; exec sleep 20 >&-)");
    const std::string token = child->read_to_end();
    EXPECT_TRUE(process_is_running(token));
    child->kill();
    child->wait();
    EXPECT_FALSE(process_is_running(token));
}

} // namespace
} // namespace rigscope::os
