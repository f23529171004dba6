#pragma once

#include <cstddef>

namespace rigscope::os {

/// The memory that this process holds.
size_t resident_bytes();
/// What is allocated and not freed.
size_t heap_bytes();

/// Keeps freed memory for reuse, in place of handing it back and faulting it in again, and asks for huge pages.
/// For short-lived processes, before they start threads.
void keep_freed_memory();

} // namespace rigscope::os
