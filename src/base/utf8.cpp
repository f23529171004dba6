#include "base/utf8.h"

#include "errors/assert.h"

#include <utf8proc.h>

#include <array>

namespace rigscope {

std::optional<char32_t> take_wide_character(std::string_view& text) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    if (length <= 0) {
        text.remove_prefix(1);
        return std::nullopt;
    }
    text.remove_prefix(static_cast<size_t>(length));
    return character;
}

void append_character(std::string& text, char32_t character) {
    const auto code_point = static_cast<utf8proc_int32_t>(character);
    RIGSCOPE_ASSERT(utf8proc_codepoint_valid(code_point));
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length = utf8proc_encode_char(code_point, bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

} // namespace rigscope
