#include "os/windows/stream.h"

#include <algorithm>

namespace rigscope::os {
namespace {

/// One call takes a 32-bit count, and network drives refuse far less than that.
DWORD portion_of(size_t bytes) {
    return static_cast<DWORD>(std::min<size_t>(bytes, 16U << 20U));
}

} // namespace

Result<size_t> read_up_to(HANDLE stream, std::span<char> buffer, size_t enough) {
    std::span<char> rest = buffer;
    for (DWORD count = 1; !rest.empty() && count > 0 && buffer.size() - rest.size() < enough;
         rest = rest.subspan(count)) {
        const bool was_read = ReadFile(stream, rest.data(), portion_of(rest.size()), &count, nullptr) != FALSE;
        if (!was_read && GetLastError() != ERROR_BROKEN_PIPE) // which is how a pipe ends
            return fail(system_error());
    }
    return buffer.size() - rest.size();
}

Result<std::string> read_all(HANDLE stream) {
    constexpr size_t step = 1U << 16U;
    for (std::string bytes;;) {
        const size_t filled = bytes.size();
        bytes.resize(filled + step);
        const Result<size_t> count = read_up_to(stream, std::span(bytes).subspan(filled));
        if (!count)
            return fail(count.error());
        if (*count < step)
            return bytes.substr(0, filled + *count);
    }
}

Result<> write_all(HANDLE stream, std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        if (WriteFile(stream, bytes.data(), portion_of(bytes.size()), &count, nullptr) == FALSE)
            return fail(system_error());
    }
    return {};
}

} // namespace rigscope::os
