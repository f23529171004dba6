#include "os/environment.h"
#include "os/limits.h"
#include "os/path.h"
#include "os/places.h"
#include "os/process.h"
#include "os/terminal.h"
#include "os/termination.h"
#include "support/models.h"

#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>

namespace rigscope::os {
namespace {

using namespace std::chrono_literals;

/// Runs what changes a process for good in a copy of this one, and expects what that prints to standard error.
void expect_in_child(const std::function<std::string()>& work, const std::string& expected) {
    const auto run = [&] {
        std::fputs(work().c_str(), stderr);
        std::_Exit(0);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), testing::Eq(expected));
}

void spin_for_a_tenth_of_a_second() {
    const std::clock_t start = std::clock();
    while (std::clock() - start < CLOCKS_PER_SEC / 10) {
    }
}

TEST(Termination, ASignalOnlySetsTheFlag) {
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        const auto signal_self = [&] {
            std::signal(number, SIG_DFL);
            catch_termination();
            const bool before = termination_requested();
            std::raise(number);
            return std::format("{} {}", before, termination_requested());
        };
        expect_in_child(signal_self, "false true");
    }
}

TEST(Termination, NohupIsRespected) {
    const auto hang_up = [] {
        std::signal(SIGHUP, SIG_IGN);
        catch_termination();
        std::raise(SIGHUP);
        return std::format("{}", termination_requested());
    };
    expect_in_child(hang_up, "false");
}

TEST(OsLimits, ProcessorTimeRunsOutUnlessTheLimitIsLifted) {
    const auto overrun = [] {
        limit_processor_time(20ms);
        spin_for_a_tenth_of_a_second();
    };
    EXPECT_EXIT(overrun(), testing::KilledBySignal(SIGPROF), "");
    const auto lift = [] {
        limit_processor_time(20ms);
        lift_processor_time_limit();
        spin_for_a_tenth_of_a_second();
        return "finished";
    };
    expect_in_child(lift, "finished");
}

TEST(Terminal, AllOfStandardInputIsRead) {
    const TempFolder folder;
    const std::string script = std::string(10'000, 'x') + "end";
    const std::filesystem::path file = folder.write("script", script);
    const auto read = [&] {
        return std::freopen(file.c_str(), "r", stdin) != nullptr ? read_standard_input().value() : "";
    };
    expect_in_child(read, script);
    expect_in_child([] { return std::format("{}", standard_error_is_terminal()); }, "false");
}

TEST(Terminal, PrintingMissesATakenOutput) {
    const TempFolder folder;
    const std::filesystem::path file = folder.path() / "output";
    const auto print_both = [&] {
        if (std::freopen(file.c_str(), "w", stdout) == nullptr)
            return "no file";
        std::fputs("model", take_standard_output());
        std::fputs("chatter", stdout);
        std::fflush(nullptr);
        return "";
    };
    expect_in_child(print_both, "chatter");
    std::string written;
    std::ifstream(file) >> written;
    EXPECT_EQ(written, "model");
}

TEST(Environment, ADefaultReplacesNothing) {
    EXPECT_EQ(environment_variable("RIGSCOPE_UNSET"), std::nullopt);
    const auto set_twice = [] {
        set_environment_default("RIGSCOPE_UNSET", "first");
        set_environment_default("RIGSCOPE_UNSET", "second");
        return environment_variable("RIGSCOPE_UNSET").value();
    };
    expect_in_child(set_twice, "first");
}

TEST(Places, OnlyAnAbsoluteFolderOverridesTheHome) {
    const auto folders = [] {
        setenv("HOME", "/ann", 1);
        setenv("XDG_CONFIG_HOME", "/settings", 1);
        setenv("XDG_STATE_HOME", "relative", 1);
        return path_to_utf8(config_folder()) + ' ' + path_to_utf8(state_folder());
    };
    expect_in_child(folders, "/settings/rigscope /ann/.local/state/rigscope");
    EXPECT_EQ(program_path().filename(), "unit_tests");
}

} // namespace
} // namespace rigscope::os
