#include "os/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace rigscope::os {
namespace {

/// Untouched memory still counts against a process's limits, and against those of an import that is forked from it.
int bytes_to_reserve() {
    auto allowed = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const auto kind : {RLIMIT_DATA, RLIMIT_AS}) {
        rlimit limit{};
        getrlimit(kind, &limit);
        allowed = std::min(allowed, limit.rlim_cur);
    }
    return static_cast<int>(std::min<rlim_t>(allowed / 16, 512 << 20));
}

} // namespace

size_t resident_bytes() {
    size_t mapped_pages = 0;
    size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    // Faults on fresh pages take a third of an import's time, and those on huge pages a sixth as long. So the heap is
    // grown once by more than most files need, which costs nothing until it is touched, and few threads have their own.
    mallopt(M_ARENA_MAX, static_cast<int>(std::max(std::thread::hardware_concurrency() / 4, 1U)));
    mallopt(M_TOP_PAD, bytes_to_reserve());
    char* const old_end = static_cast<char*>(sbrk(0));
    void* volatile const larger_than_the_heap = std::malloc(8 << 20);
    madvise(old_end, static_cast<char*>(sbrk(0)) - old_end, MADV_HUGEPAGE);
    std::free(larger_than_the_heap);
    mallopt(M_TOP_PAD, 4 << 20);
}

} // namespace rigscope::os
