#pragma once

#include "errors/result.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace rigscope {

inline constexpr size_t dds_header_size = 128;

/// How a DDS file stores its texels.
struct DdsFormat {
    enum class Blocks : uint8_t { Plain, Bc1, Bc2, Bc3, Bc4, Bc5, Bc7 };
    enum class Numbers : uint8_t { Unsigned, Signed, Float, SharedExponent };
    /// A channel's bits in a plain pixel; none if it is absent.
    struct Field {
        unsigned first_bit = 0;
        unsigned bit_count = 0;
    };

    Blocks blocks = Blocks::Plain;
    Numbers numbers = Numbers::Unsigned;
    size_t bytes_per_pixel = 0;
    std::array<Field, 4> fields{}; ///< red, green, blue, alpha
    size_t data_start = dds_header_size;
};

/// The bytes must hold a header.
Result<DdsFormat> read_dds_format(std::string_view bytes);

} // namespace rigscope
