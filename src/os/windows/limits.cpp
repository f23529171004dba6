#include "os/limits.h"

#include "os/windows/system.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace rigscope::os {
namespace {

using std::chrono::milliseconds;

std::atomic<milliseconds> processor_time_allowed = milliseconds::max();

/// A job's own limit on time can be neither lifted nor told from other endings, so a thread keeps watch.
void watch_processor_time() {
    while (processor_time_used() < processor_time_allowed.load())
        Sleep(20);
    TerminateProcess(GetCurrentProcess(), out_of_time_status);
}

} // namespace

milliseconds processor_time_used() {
    FILETIME unused{};
    FILETIME in_system{};
    FILETIME in_program{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &in_system, &in_program);
    return milliseconds((ticks_of(in_system) + ticks_of(in_program)) / 10'000);
}

void limit_processor_time(milliseconds time) {
    processor_time_allowed = processor_time_used() + time;
    static std::once_flag watching;
    std::call_once(watching, [] { std::thread(watch_processor_time).detach(); });
}

void lift_processor_time_limit() {
    processor_time_allowed = milliseconds::max();
}

void limit_memory_to_half() {
    MEMORYSTATUSEX memory{};
    memory.dwLength = sizeof(memory);
    if (GlobalMemoryStatusEx(&memory) == FALSE)
        return;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = memory.ullTotalPhys / 2;
    const Handle job(CreateJobObjectW(nullptr, nullptr)); // it lasts as long as its member
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

void lower_priority() {
    SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
}

void forbid_crash_dumps() {
    // Nor may a crash open a dialog, which would keep the process alive until somebody answers it.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    std::signal(SIGABRT, [](int) { TerminateProcess(GetCurrentProcess(), aborted_status); });
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
        const DWORD code = crash->ExceptionRecord->ExceptionCode;
        const bool is_system_error = code >> 28U == 0xC; // and not an exception of C++
        TerminateProcess(GetCurrentProcess(), is_system_error ? code : aborted_status);
        return EXCEPTION_EXECUTE_HANDLER;
    });
}

} // namespace rigscope::os
