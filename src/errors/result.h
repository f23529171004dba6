#pragma once

#include <expected>
#include <format>
#include <string>

namespace rigscope {

/// Why something failed, as one line for the user.
struct Error {
    std::string message;
};

/// A value, or why there is none. Dropping one unread is a compiler warning.
template <typename T = void>
using Result = std::expected<T, Error>;

template <typename... Args>
std::unexpected<Error> fail(std::format_string<Args...> format, Args&&... args) {
    return std::unexpected<Error>(Error{std::format(format, std::forward<Args>(args)...)});
}

inline std::unexpected<Error> fail(Error error) {
    return std::unexpected<Error>(std::move(error));
}

} // namespace rigscope
