#include "support/allocations.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<size_t> allocations_made = 0;

} // namespace

void* operator new(size_t size) {
    ++allocations_made;
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc();
}

void* operator new(size_t size, const std::nothrow_t&) noexcept {
    ++allocations_made;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, size_t) noexcept {
    std::free(memory); // NOLINT(clang-analyzer-unix.MismatchedDeallocator): this file's operator new calls malloc
}

size_t rigscope::allocation_count() {
    return allocations_made;
}
