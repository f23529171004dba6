#pragma once

#include <glm/gtc/type_precision.hpp>

#include <array>
#include <cstdint>
#include <string_view>

// The block compressions that libsquish does not decode. A block is 4 by 4 texels, row after row.
namespace rigscope {

using BlockTexels = std::array<glm::u8vec4, 16>;

/// One channel of BC4 or BC5, from 8 bytes. Signed values come out with -1 as 0 and 1 as 255.
std::array<uint8_t, 16> decode_bc4_block(std::string_view block, bool is_signed);

/// From 16 bytes.
BlockTexels decode_bc7_block(std::string_view block);

} // namespace rigscope
