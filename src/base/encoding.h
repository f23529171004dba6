#pragma once

#include <span>
#include <string>
#include <string_view>

// Text is decoded once, by the code that reads it from a file or a directory. Everywhere else it is UTF-8.
namespace rigscope {

bool is_utf8(std::string_view text);

/// Converts the strings of one file to UTF-8, in place. Those that are not UTF-8 already share one character set,
/// Shift-JIS or Windows-1252.
void decode_strings(std::span<std::string* const> strings);

/// `decode_strings` for a single string.
std::string decode_string(std::string bytes);

/// The contents of a text file in UTF-8, without a byte-order mark.
std::string decode_text_file(std::string bytes);

/// A text file's bytes without their byte-order mark, and in UTF-8 if they were UTF-16.
std::string without_byte_order_mark(std::string bytes);

} // namespace rigscope
