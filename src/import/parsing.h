#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

// Small things that every reader of bytes needs.
namespace rigscope {

/// Reads a number from unaligned bytes. The caller has checked that they are there.
template <typename T>
T load(const char* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(T)> copy{};
    std::memcpy(copy.data(), bytes, sizeof(T));
    if (order != std::endian::native)
        std::ranges::reverse(copy);
    return std::bit_cast<T>(copy);
}

/// A whole word as a number. C runtimes' spellings of NaN and infinity, such as -1.#IND, read as NaN.
std::optional<double> parse_file_number(std::string_view word);

/// Cuts off the fraction. NaN becomes 0, and what is too large stays large.
inline int64_t to_integer(double number) {
    constexpr double limit = 9e18;
    return number == number ? static_cast<int64_t>(std::clamp(number, -limit, limit)) : 0;
}

/// An index that is out of range for any array, unless the number is a valid one.
inline uint32_t to_index(double number) {
    return number >= 0 && number < UINT32_MAX ? static_cast<uint32_t>(number) : UINT32_MAX;
}

/// The line, from 1, that holds this offset. Lines may end in LF, CR LF or CR.
size_t line_at(std::string_view text, size_t offset);

inline bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

} // namespace rigscope
