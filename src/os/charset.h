#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rigscope::os {

enum class Charset : uint8_t {
    Windows1252, ///< Latin-1 with more punctuation
    ShiftJis,    ///< as Windows extends it
    Utf16,       ///< beginning with a byte-order mark, which is dropped
};

inline constexpr std::string_view replacement_character = "\uFFFD";

/// Converts `bytes` to UTF-8 with the system's tables. An invalid sequence becomes `replacement_character`, and a
/// UTF-16 code unit that is truncated at the end is dropped.
std::string decode(std::string_view bytes, Charset charset);

} // namespace rigscope::os
