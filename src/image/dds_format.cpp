#include "image/dds_format.h"

#include "base/text.h"
#include "image/little_endian.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace rigscope {
namespace {

using Blocks = DdsFormat::Blocks;
using Numbers = DdsFormat::Numbers;

// Byte offsets in the file, from Microsoft's DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10.
constexpr size_t pixel_flags_at = 80;
constexpr size_t four_cc_at = 84;
constexpr size_t bit_count_at = 88;
constexpr size_t masks_at = 92;
constexpr size_t dx10_header_size = 20;

constexpr uint32_t flag_alpha = 0x1 | 0x2;
constexpr uint32_t flag_four_cc = 0x4;
constexpr uint32_t flag_palette = 0x20;
constexpr uint32_t flag_luminance = 0x20000;
constexpr uint32_t flag_signed = 0x80000;

/// A run of DXGI_FORMAT values that differ only in what their numbers mean.
struct PlainFamily {
    uint32_t first;
    std::string_view numbers;  ///< of each: unsigned, signed, float, or with a shared exponent
    std::string_view channels; ///< from the lowest bits; x is unused, and l is grey
    std::array<unsigned, 4> bits;
};

constexpr auto plain_families = std::to_array<PlainFamily>({{1, "ffus", "rgba", {32, 32, 32, 32}},
                                                            {5, "ffus", "rgb", {32, 32, 32}},
                                                            {9, "ufuuss", "rgba", {16, 16, 16, 16}},
                                                            {15, "ffus", "rg", {32, 32}},
                                                            {23, "uuu", "rgba", {10, 10, 10, 2}},
                                                            {26, "f", "rgb", {11, 11, 10}},
                                                            {27, "uuuuss", "rgba", {8, 8, 8, 8}},
                                                            {33, "ufuuss", "rg", {16, 16}},
                                                            {39, "fffus", "l", {32}},
                                                            {48, "uuuss", "rg", {8, 8}},
                                                            {53, "ufuuuss", "l", {16}},
                                                            {60, "uuuss", "l", {8}},
                                                            {65, "u", "a", {8}},
                                                            {67, "e", "rgbx", {9, 9, 9, 5}},
                                                            {85, "u", "bgr", {5, 6, 5}},
                                                            {86, "u", "bgra", {5, 5, 5, 1}},
                                                            {87, "u", "bgra", {8, 8, 8, 8}},
                                                            {88, "u", "bgrx", {8, 8, 8, 8}},
                                                            {90, "uu", "bgra", {8, 8, 8, 8}},
                                                            {92, "uu", "bgrx", {8, 8, 8, 8}},
                                                            {115, "u", "bgra", {4, 4, 4, 4}}});

DdsFormat plain_format(const PlainFamily& family, char numbers) {
    DdsFormat format{.numbers = static_cast<Numbers>(std::string_view("usfe").find(numbers))};
    unsigned next_bit = 0;
    for (size_t i = 0; i < family.channels.size(); ++i) {
        const DdsFormat::Field field{next_bit, family.bits.at(i)};
        next_bit += field.bit_count;
        if (family.channels[i] == 'l')
            std::fill_n(format.fields.begin(), 3, field);
        else if (family.channels[i] != 'x')
            format.fields.at(std::string_view("rgba").find(family.channels[i])) = field;
    }
    format.bytes_per_pixel = next_bit / 8;
    return format;
}

Result<DdsFormat> dxgi_format(uint32_t number) {
    if (number >= 70 && number <= 84) // BC1 to BC5, each in three flavours
        return DdsFormat{static_cast<Blocks>(1 + (number - 70) / 3),
                         number == 81 || number == 84 ? Numbers::Signed : Numbers::Unsigned};
    if (number >= 94 && number <= 96)
        return fail("DDS images in BC6H are not read");
    if (number >= 97 && number <= 99)
        return DdsFormat{Blocks::Bc7};
    for (const PlainFamily& family : plain_families) {
        if (number >= family.first && number - family.first < family.numbers.size())
            return plain_format(family, family.numbers[number - family.first]);
    }
    return fail("DDS images in DXGI format {} are not read", number);
}

/// The DXGI format that an older file means by four letters, or by a number of Direct3D 9's.
std::optional<uint32_t> dxgi_number_of(std::string_view code) {
    constexpr auto named = std::to_array<std::pair<std::string_view, uint32_t>>({{"DXT1", 71},
                                                                                 {"DXT2", 74},
                                                                                 {"DXT3", 74},
                                                                                 {"DXT4", 77},
                                                                                 {"DXT5", 77},
                                                                                 {"ATI1", 80},
                                                                                 {"BC4U", 80},
                                                                                 {"BC4S", 81},
                                                                                 {"ATI2", 83},
                                                                                 {"BC5U", 83},
                                                                                 {"BC5S", 84}});
    constexpr auto numbered = std::to_array<std::pair<uint32_t, uint32_t>>(
        {{36, 11}, {110, 13}, {111, 54}, {112, 34}, {113, 10}, {114, 41}, {115, 16}, {116, 2}});
    for (const auto& [name, number] : named) {
        if (name == code)
            return number;
    }
    for (const auto& [old_number, number] : numbered) {
        if (old_number == little_endian(code, 0))
            return number;
    }
    return std::nullopt;
}

Result<DdsFormat> masked_format(std::string_view bytes, uint32_t flags) {
    const uint32_t bits = little_endian(bytes, bit_count_at);
    if ((flags & flag_palette) != 0 || bits == 0 || bits > 32 || bits % 8 != 0)
        return fail("DDS images with a palette or {} bits a pixel are not read", bits);
    DdsFormat format{Blocks::Plain, (flags & flag_signed) != 0 ? Numbers::Signed : Numbers::Unsigned, bits / 8};
    for (size_t channel = 0; channel < ((flags & flag_alpha) != 0 ? 4U : 3U); ++channel) {
        const bool is_grey = (flags & flag_luminance) != 0 && channel < 3;
        if (const uint32_t mask = little_endian(bytes, masks_at + (is_grey ? 0 : 4 * channel)); mask != 0) {
            const auto first_bit = static_cast<unsigned>(std::countr_zero(mask));
            format.fields.at(channel) = {first_bit, static_cast<unsigned>(std::countr_one(mask >> first_bit))};
        }
    }
    return format;
}

} // namespace

Result<DdsFormat> read_dds_format(std::string_view bytes) {
    const uint32_t flags = little_endian(bytes, pixel_flags_at);
    if ((flags & flag_four_cc) == 0)
        return masked_format(bytes, flags);
    const std::string_view code = bytes.substr(four_cc_at, 4);
    if (const std::optional<uint32_t> number = dxgi_number_of(code))
        return dxgi_format(*number);
    if (code != "DX10")
        return fail("DDS images of type {} are not read", printable(code));
    if (bytes.size() < dds_header_size + dx10_header_size)
        return fail("the DDS header is cut short");
    Result<DdsFormat> format = dxgi_format(little_endian(bytes, dds_header_size));
    if (format)
        format->data_start += dx10_header_size;
    return format;
}

} // namespace rigscope
