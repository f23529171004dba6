#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rigscope {

// Single characters, for text that may hold stray bytes. Most text is ASCII, which is handled inline for speed.

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

std::optional<char32_t> take_wide_character(std::string_view& text);

/// Removes the first character from non-empty text and returns it. If the text does not begin with well-formed
/// UTF-8, it removes one byte and returns nothing.
inline std::optional<char32_t> take_character(std::string_view& text) {
    const char first = text.front();
    if (!is_ascii(first))
        return take_wide_character(text);
    text.remove_prefix(1);
    return first;
}

/// Like `take_character`, but returns the value of a byte that is not well-formed UTF-8.
inline char32_t take_code_point(std::string_view& text) {
    const char32_t first_byte = static_cast<unsigned char>(text.front());
    return take_character(text).value_or(first_byte);
}

void append_character(std::string& text, char32_t character);

} // namespace rigscope
