#include "image/dds.h"

#include "image/blocks.h"
#include "image/dds_format.h"
#include "image/decode.h"
#include "image/little_endian.h"

#include <glm/gtc/packing.hpp>
#include <squish.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace rigscope {
namespace {

// Byte offsets in the file, from Microsoft's DDS_HEADER.
constexpr size_t height_at = 12;
constexpr size_t width_at = 16;
constexpr size_t level_count_at = 28;

size_t block_size(const DdsFormat& format) {
    return format.blocks == DdsFormat::Blocks::Bc1 || format.blocks == DdsFormat::Blocks::Bc4 ? 8 : 16;
}

size_t level_size(const DdsFormat& format, size_t width, size_t height) {
    if (format.blocks == DdsFormat::Blocks::Plain)
        return width * height * format.bytes_per_pixel;
    return ((width + 3) / 4) * ((height + 3) / 4) * block_size(format);
}

/// With black as 0 and white as 1. Signed numbers run from black to white.
double share_of(DdsFormat::Numbers numbers, std::string_view pixel, const DdsFormat::Field& field) {
    const uint32_t bits = bit_field(pixel, field.first_bit, field.bit_count);
    const auto range = static_cast<double>(uint64_t{1} << field.bit_count);
    if (numbers == DdsFormat::Numbers::Unsigned)
        return bits / (range - 1);
    if (numbers == DdsFormat::Numbers::Signed)
        return 0.5 + (bits < range / 2 ? bits : bits - range) / std::max(range - 2, 1.0);
    if (numbers == DdsFormat::Numbers::SharedExponent)
        return std::ldexp(bits, static_cast<int>(bit_field(pixel, 27, 5)) - 24);
    if (field.bit_count == 32)
        return std::bit_cast<float>(bits);
    // Those of 10 and 11 bits are halves without the sign and the last digits.
    return glm::unpackHalf1x16(static_cast<uint16_t>(field.bit_count == 16 ? bits : bits << (15 - field.bit_count)));
}

void decode_plain(const DdsFormat& format, std::string_view data, Image& image) {
    for (size_t channel = 0; channel < 4; ++channel) {
        const DdsFormat::Field& field = format.fields.at(channel);
        for (size_t i = 0; i < image.pixels.size() / 4; ++i) {
            const double share =
                field.bit_count == 0
                    ? (channel == 3 ? 1 : 0)
                    : share_of(format.numbers, data.substr(i * format.bytes_per_pixel, format.bytes_per_pixel), field);
            image.pixels[4 * i + channel] =
                static_cast<uint8_t>(share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0);
        }
    }
}

BlockTexels decode_block(const DdsFormat& format, std::string_view block) {
    if (format.blocks == DdsFormat::Blocks::Bc7)
        return decode_bc7_block(block);
    const bool is_signed = format.numbers == DdsFormat::Numbers::Signed;
    const bool is_grey = format.blocks == DdsFormat::Blocks::Bc4;
    const std::array<uint8_t, 16> red = decode_bc4_block(block, is_signed);
    const std::array<uint8_t, 16> green = is_grey ? red : decode_bc4_block(block.substr(8), is_signed);
    BlockTexels texels{};
    for (size_t i = 0; i < texels.size(); ++i)
        texels.at(i) = {red.at(i), green.at(i), is_grey ? red.at(i) : 0, 255};
    return texels;
}

void decode_blocks(const DdsFormat& format, std::string_view data, Image& image) {
    const auto width = static_cast<size_t>(image.width);
    const auto height = static_cast<size_t>(image.height);
    for (size_t top = 0; top < height; top += 4) {
        for (size_t left = 0; left < width; left += 4) {
            const BlockTexels texels = decode_block(format, data.substr(0, block_size(format)));
            data.remove_prefix(block_size(format));
            for (size_t row = 0; row < std::min<size_t>(4, height - top); ++row)
                std::memcpy(&image.pixels[4 * ((top + row) * width + left)], &texels.at(4 * row),
                            4 * std::min<size_t>(4, width - left));
        }
    }
}

Image decode_level(const DdsFormat& format, std::string_view data, int width, int height) {
    Image image = Image::of_size(width, height);
    if (format.blocks == DdsFormat::Blocks::Plain)
        decode_plain(format, data, image);
    else if (format.blocks > DdsFormat::Blocks::Bc3)
        decode_blocks(format, data, image);
    else
        squish::DecompressImage(
            image.pixels.data(), width, height, data.data(),
            std::array{squish::kDxt1, squish::kDxt3, squish::kDxt5}.at(static_cast<size_t>(format.blocks) - 1));
    return image;
}

} // namespace

Result<MipChain> decode_dds(std::string_view bytes) {
    if (bytes.size() < dds_header_size)
        return fail("the DDS header is cut short");
    if (auto allowed = check_image_size(little_endian(bytes, width_at), little_endian(bytes, height_at)); !allowed)
        return fail(allowed.error());
    const Result<DdsFormat> format = read_dds_format(bytes);
    if (!format)
        return fail(format.error());

    const uint32_t width = little_endian(bytes, width_at);
    const uint32_t height = little_endian(bytes, height_at);
    const uint32_t level_count =
        std::clamp<uint32_t>(little_endian(bytes, level_count_at), 1, std::bit_width(std::max(width, height)));
    std::string_view data = bytes.substr(format->data_start);
    MipChain levels;
    for (uint32_t level = 0; level < level_count; ++level) {
        const uint32_t columns = std::max(width >> level, 1U);
        const uint32_t rows = std::max(height >> level, 1U);
        const size_t size = level_size(*format, columns, rows);
        if (size > data.size())
            break;
        levels.push_back(decode_level(*format, data, static_cast<int>(columns), static_cast<int>(rows)));
        data.remove_prefix(size);
    }
    if (levels.empty())
        return fail("the DDS image is cut short");
    return levels;
}

glm::ivec2 dds_size(std::string_view bytes) {
    return {little_endian(bytes, width_at), little_endian(bytes, height_at)};
}

} // namespace rigscope
