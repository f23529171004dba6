#include "image/blocks.h"

#include "image/little_endian.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace rigscope {
namespace {

/// How many bits each field of a BC7 block has.
struct Bc7Mode {
    unsigned subsets;
    unsigned partition;
    unsigned rotation;
    unsigned index_choice;
    unsigned color;
    unsigned alpha;
    unsigned low_bit_per_end;
    unsigned low_bit_per_subset;
    unsigned index;
    unsigned second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

// The format's 64 ways to divide a block: each texel's subset in one bit or two, the first texel lowest.
constexpr std::array<uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
// For each, the texel of a subset whose index is a bit shorter. The first subset's is texel 0.
constexpr std::array<uint8_t, 64> anchor_2_of_2{15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,
                                                15, 2,  8,  2,  2,  8,  8,  15, 2,  8,  2,  2,  8,  8,  2,  2,
                                                15, 15, 6,  8,  2,  8,  15, 15, 2,  8,  2,  2,  2,  15, 15, 6,
                                                6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2,  15};
constexpr std::array<uint8_t, 64> anchor_2_of_3{
    3, 3,  15, 15, 8, 3,  15, 15, 8,  8, 6,  6, 6,  5,  3,  3,  3, 3,  8, 15, 3, 3, 6, 10, 5, 8,  8, 6,  8,  5,  15, 15,
    8, 15, 3,  5,  6, 10, 8,  15, 15, 3, 15, 5, 15, 15, 15, 15, 3, 15, 5, 5,  5, 8, 5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<uint8_t, 64> anchor_3_of_3{15, 8, 8,  3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,
                                                15, 8, 15, 3,  15, 8,  15, 8,  3,  15, 6,  10, 15, 15, 10, 8,
                                                15, 3, 15, 10, 10, 8,  9,  10, 6,  15, 8,  15, 3,  6,  6,  8,
                                                15, 3, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

class BlockBits {
public:
    explicit BlockBits(std::string_view block) : block_(block) {}

    unsigned take(unsigned count) { return bit_field(block_, std::exchange(next_, next_ + count), count); }

private:
    std::string_view block_;
    size_t next_ = 0;
};

/// Two for each subset, in 8 bits a channel.
std::array<glm::uvec4, 6> read_ends(const Bc7Mode& mode, BlockBits& bits) {
    const glm::uvec4 stored(mode.color, mode.color, mode.color, mode.alpha);
    std::array<glm::uvec4, 6> ends{};
    for (int channel = 0; channel < 4; ++channel) {
        for (unsigned end = 0; end < 2 * mode.subsets; ++end)
            ends.at(end)[channel] = bits.take(stored[channel]);
    }
    const unsigned added = mode.low_bit_per_end + mode.low_bit_per_subset;
    unsigned low_bit = 0;
    for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
        if (mode.low_bit_per_end != 0 || end % 2 == 0)
            low_bit = bits.take(added);
        glm::uvec4& color = ends.at(end);
        color = (color << added | low_bit) << (8U - added - stored);
        color |= color >> (stored + added);
        color.a = mode.alpha == 0 ? 255 : color.a;
    }
    return ends;
}

/// For each texel, its way from one end to the other, in 64ths.
std::array<unsigned, 16> read_shares(unsigned index_bits, const std::array<unsigned, 2>& anchors, BlockBits& bits) {
    const unsigned last = (1U << index_bits) - 1;
    std::array<unsigned, 16> shares{};
    for (unsigned texel = 0; texel < 16 && last != 0; ++texel) {
        const bool is_anchor = texel == 0 || texel == anchors[0] || texel == anchors[1];
        shares.at(texel) = (64 * bits.take(index_bits - (is_anchor ? 1 : 0)) + last / 2) / last;
    }
    return shares;
}

} // namespace

std::array<uint8_t, 16> decode_bc4_block(std::string_view block, bool is_signed) {
    const auto end_at = [&](size_t at) {
        const auto byte = static_cast<int>(little_endian(block, at, 1));
        return is_signed && byte > 127 ? byte - 256 : byte;
    };
    const auto level_of = [&](int end) { return is_signed ? (std::max(end, -127) + 127) * 255.0 / 254 : end; };
    std::array<double, 8> levels{level_of(end_at(0)), level_of(end_at(1)), 0, 0, 0, 0, 0, 255};
    const int steps = end_at(0) > end_at(1) ? 7 : 5;
    for (int step = 1; step < steps; ++step)
        levels.at(1 + step) = levels[0] + (levels[1] - levels[0]) * step / steps;
    std::array<uint8_t, 16> texels{};
    for (size_t texel = 0; texel < texels.size(); ++texel)
        texels.at(texel) = static_cast<uint8_t>(std::lround(levels.at(bit_field(block, 16 + 3 * texel, 3))));
    return texels;
}

BlockTexels decode_bc7_block(std::string_view block) {
    BlockTexels texels{};
    const auto mode_number = static_cast<unsigned>(std::countr_zero(static_cast<uint8_t>(block[0])));
    if (mode_number >= bc7_modes.size()) // reserved, and clear black by the format's rule
        return texels;
    const Bc7Mode& mode = bc7_modes.at(mode_number);
    BlockBits bits(block);
    bits.take(mode_number + 1);
    const unsigned partition = bits.take(mode.partition);
    const unsigned rotation = bits.take(mode.rotation);
    const bool swaps_indices = bits.take(mode.index_choice) != 0;
    const std::array<glm::uvec4, 6> ends = read_ends(mode, bits);

    std::array<unsigned, 2> anchors{};
    if (mode.subsets == 2)
        anchors = {anchor_2_of_2.at(partition), 0};
    else if (mode.subsets == 3)
        anchors = {anchor_2_of_3.at(partition), anchor_3_of_3.at(partition)};
    std::array<unsigned, 16> color_shares = read_shares(mode.index, anchors, bits);
    std::array<unsigned, 16> alpha_shares =
        mode.second_index != 0 ? read_shares(mode.second_index, anchors, bits) : color_shares;
    if (swaps_indices)
        std::swap(color_shares, alpha_shares);

    for (unsigned texel = 0; texel < 16; ++texel) {
        const size_t subset = mode.subsets == 3   ? three_subsets.at(partition) >> (2 * texel) & 3U
                              : mode.subsets == 2 ? two_subsets.at(partition) >> texel & 1U
                                                  : 0;
        const glm::uvec4 share(glm::uvec3(color_shares.at(texel)), alpha_shares.at(texel));
        glm::uvec4 color = (ends.at(2 * subset) * (64U - share) + ends.at(2 * subset + 1) * share + 32U) / 64U;
        if (rotation != 0)
            std::swap(color.a, color[static_cast<int>(rotation) - 1]);
        texels.at(texel) = glm::u8vec4(color);
    }
    return texels;
}

} // namespace rigscope
