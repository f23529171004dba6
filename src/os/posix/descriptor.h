#pragma once

#include "errors/result.h"

#include <span>
#include <string>
#include <string_view>

namespace rigscope::os {

/// Closes a file descriptor. The number is negative if opening failed.
struct Descriptor {
    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    int number;
};

/// Blocks until the buffer is full, it has enough, or the input ends. Gives how much was read.
Result<size_t> read_up_to(int descriptor, std::span<char> buffer, size_t enough = SIZE_MAX);
Result<std::string> read_all(int descriptor);
Result<> write_all(int descriptor, std::string_view bytes);

} // namespace rigscope::os
