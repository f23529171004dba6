#include "os/memory.h"

#include "os/windows/system.h"

#include <psapi.h>

namespace rigscope::os {
namespace {

PROCESS_MEMORY_COUNTERS memory_counters() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return counters;
}

} // namespace

size_t resident_bytes() {
    return memory_counters().WorkingSetSize;
}

size_t heap_bytes() {
    return memory_counters().PagefileUsage; // what is committed, which is as near as Windows counts without a walk
}

void keep_freed_memory() {} // its heap has no such setting

} // namespace rigscope::os
