// The child process of tests/unit/os/windows, where no shell can play one. Its first word says what to do.

#include "os/limits.h"
#include "os/process.h"
#include "os/terminal.h"

#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace {

using namespace rigscope;
using namespace std::chrono_literals;

void say(const std::string& text) {
    std::FILE* const output = os::take_standard_output();
    std::fputs("chatter", stdout);
    std::fwrite(text.data(), 1, text.size(), output);
    std::fclose(output);
}

void spin_for(std::chrono::milliseconds time) {
    while (os::processor_time_used() < time) {
    }
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): one of its parts is to let one escape
    const std::vector<std::string> words = os::program_arguments(argc, argv);
    const std::string& part = words.at(1);
    os::forbid_crash_dumps();
    if (part == "echo") {
        std::string text;
        for (size_t i = 2; i < words.size(); ++i)
            text += words[i] + '|';
        say(text);
    } else if (part == "wait") {
        std::string token = os::process_token();
        token.resize(64); // under Wine the pipe stays open while the process lives, so the reader must know how much
        say(token);
        std::this_thread::sleep_for(20s);
    } else if (part == "overrun" || part == "lift") {
        os::limit_processor_time(100ms);
        if (part == "lift")
            os::lift_processor_time_limit();
        spin_for(os::processor_time_used() + 600ms);
    } else if (part == "abort") {
        std::abort();
    } else if (part == "throw") {
        throw std::range_error("nobody catches this");
    } else if (part == "fault") {
        reinterpret_cast<void (*)()>(argv[0])(); // text may not be run
    }
    return 3;
}
