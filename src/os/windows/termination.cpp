#include "os/termination.h"

#include "os/windows/system.h"

#include <atomic>

namespace rigscope::os {
namespace {

std::atomic<bool> termination_flag = false;

} // namespace

void catch_termination() {
    const auto note = [](DWORD event) -> BOOL {
        termination_flag = true;
        // When its console closes, the process ends as soon as this returns, so it leaves the time to save.
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
            Sleep(INFINITE);
        return TRUE;
    };
    SetConsoleCtrlHandler(note, TRUE);
}

bool termination_requested() {
    return termination_flag;
}

} // namespace rigscope::os
