#include "os/limits.h"

#include "errors/assert.h"

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

namespace rigscope::os {

std::chrono::milliseconds processor_time_used() {
    return std::chrono::milliseconds(std::clock() / (CLOCKS_PER_SEC / 1000));
}

void limit_processor_time(std::chrono::milliseconds time) {
    RIGSCOPE_ASSERT(time.count() > 0); // the system takes zero for no limit
    const itimerval timer{.it_value = {.tv_sec = time.count() / 1000, .tv_usec = time.count() % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr); // it raises SIGPROF
}

void lift_processor_time_limit() {
    const itimerval stopped{};
    setitimer(ITIMER_PROF, &stopped, nullptr);
}

void limit_memory_to_half() {
#ifndef __SANITIZE_ADDRESS__ // the sanitizer reserves far more than any cap
    const auto half_of_memory = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2);
    rlimit memory{};
    getrlimit(RLIMIT_DATA, &memory);
    memory.rlim_cur = std::min(memory.rlim_cur, half_of_memory);
    setrlimit(RLIMIT_DATA, &memory);
#endif
}

void lower_priority() {
    constexpr int niceness = 7; // a fifth of the usual share; at the lowest, a busy machine would starve it
    setpriority(PRIO_PROCESS, 0, niceness);
}

void forbid_crash_dumps() {
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
}

} // namespace rigscope::os
