#pragma once

#include "errors/result.h"

#include <windows.h>

#include <string>
#include <string_view>
#include <utility>

namespace rigscope::os {

/// Closes a handle. Windows has two values for none, and both are taken.
class Handle {
public:
    explicit Handle(HANDLE opened = nullptr) : handle_(opened == INVALID_HANDLE_VALUE ? nullptr : opened) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (handle_ != nullptr)
            CloseHandle(handle_);
    }

    explicit operator bool() const { return handle_ != nullptr; }
    HANDLE get() const { return handle_; }
    HANDLE release() { return std::exchange(handle_, nullptr); }

private:
    HANDLE handle_;
};

// Between UTF-8 and the system's UTF-16. What is not text becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

/// Calls one of the system's functions that fill a buffer, and that give the size they need if it is too small.
/// Empty on failure.
template <class Fill>
std::wstring filled_text(const Fill& fill) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD length = 0;
    while ((length = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size())
        text.resize(2 * static_cast<size_t>(length));
    text.resize(length);
    return text;
}

inline uint64_t joined(DWORD high, DWORD low) {
    return uint64_t{high} << 32U | low;
}

/// In tenths of a microsecond.
inline uint64_t ticks_of(const FILETIME& time) {
    return joined(time.dwHighDateTime, time.dwLowDateTime);
}

/// For a value of `GetLastError`, in lower case so that it can end a sentence.
Error system_error(DWORD number = GetLastError());

/// The other process ends when this one does, however that happens.
void end_with_this_process(HANDLE other);

/// Windows has no signals, so a process that is ended from outside, or by its time limit, exits with one of these.
constexpr DWORD killed_status = 0xE0520001;
constexpr DWORD out_of_time_status = 0xE0520002;
/// The system's own status for a program that gave up.
constexpr DWORD aborted_status = 0xC0000409;

} // namespace rigscope::os
