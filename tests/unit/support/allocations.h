#pragma once

#include <cstddef>

namespace rigscope {

/// How often this process has called `new`.
size_t allocation_count();

} // namespace rigscope
