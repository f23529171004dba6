#include "os/termination.h"

#include <atomic>
#include <csignal>

namespace rigscope::os {
namespace {

std::atomic<bool> termination_flag = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may take no lock");

bool is_ignored(int signal) {
    struct sigaction current{};
    return sigaction(signal, nullptr, &current) == 0 && current.sa_handler == SIG_IGN;
}

} // namespace

void catch_termination() {
    struct sigaction action{};
    action.sa_handler = [](int) { termination_flag = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, nullptr);
    sigaction(SIGINT, &action, nullptr);
    if (!is_ignored(SIGHUP))
        sigaction(SIGHUP, &action, nullptr);
}

bool termination_requested() {
    return termination_flag;
}

} // namespace rigscope::os
