#pragma once

#include "os/windows/system.h"

#include <span>

namespace rigscope::os {

/// Blocks until the buffer is full, it has enough, or the input ends. Gives how much was read.
Result<size_t> read_up_to(HANDLE stream, std::span<char> buffer, size_t enough = SIZE_MAX);
Result<std::string> read_all(HANDLE stream);
Result<> write_all(HANDLE stream, std::string_view bytes);

} // namespace rigscope::os
