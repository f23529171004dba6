#pragma once

#include <filesystem>
#include <string>

namespace rigscope {

/// There a test can make no symbolic link, and a file's name must be text.
constexpr bool is_windows = std::filesystem::path::preferred_separator == '\\';

/// In a regular expression of GoogleTest, which has a simpler kind on Windows.
inline const std::string any_digit = is_windows ? "\\d" : "[0-9]";

} // namespace rigscope
