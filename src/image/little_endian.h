#pragma once

#include <cstdint>
#include <string_view>

namespace rigscope {

/// Up to 8 bytes as a number. Those past the end count as zeros.
inline uint64_t wide_little_endian(std::string_view bytes, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size && at + i < bytes.size(); ++i)
        value |= static_cast<uint64_t>(static_cast<unsigned char>(bytes[at + i])) << (8 * i);
    return value;
}

inline uint32_t little_endian(std::string_view bytes, size_t at, size_t size = 4) {
    return static_cast<uint32_t>(wide_little_endian(bytes, at, size));
}

/// Up to 32 bits, counted from the lowest of the first byte.
inline uint32_t bit_field(std::string_view bytes, size_t first_bit, size_t bit_count) {
    const uint64_t around = wide_little_endian(bytes, first_bit / 8, (first_bit % 8 + bit_count + 7) / 8);
    return static_cast<uint32_t>(around >> (first_bit % 8) & ((uint64_t{1} << bit_count) - 1));
}

} // namespace rigscope
