#pragma once

#include <format>
#include <stdexcept>

namespace rigscope {

/// A file that cannot be read. It gives the place and the cause; import_model adds the file's name.
class ReadError : public std::runtime_error {
public:
    template <typename... Args>
    explicit ReadError(std::format_string<Args...> format, Args&&... args)
        : std::runtime_error(std::format(format, std::forward<Args>(args)...)) {}
};

class CutShort : public ReadError {
public:
    /// `place` is a line or an offset.
    explicit CutShort(const std::string& place) : ReadError("the file is cut short: it ends at {}", place) {}
};

} // namespace rigscope
