#include "render/mipmaps.h"

#include "model/material.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rigscope {
namespace {

/// Between sRGB bytes and linear light in whole steps.
struct LightTables {
    static constexpr int steps = 4095;
    std::array<uint16_t, 256> linear{};
    std::array<uint8_t, steps + 1> encoded{};

    LightTables() {
        for (size_t i = 0; i < linear.size(); ++i)
            linear[i] =
                static_cast<uint16_t>(std::lround(steps * srgb_to_linear(glm::vec3(static_cast<float>(i) / 255)).x));
        for (size_t i = 0; i < encoded.size(); ++i)
            encoded[i] =
                static_cast<uint8_t>(std::lround(255 * linear_to_srgb(glm::vec3(static_cast<float>(i) / steps)).x));
    }
};

} // namespace

Image halved(const Image& image, bool is_color) {
    static const LightTables tables;
    Image half = Image::of_size(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
    const size_t row_size = 4 * static_cast<size_t>(image.width);
    const size_t right = image.width > 1 ? 4 : 0;
    const size_t down = image.height > 1 ? row_size : 0;
    uint8_t* out = half.pixels.data();
    for (size_t y = 0; y < static_cast<size_t>(half.height); ++y) {
        const uint8_t* in = &image.pixels[2 * y * row_size];
        for (int x = 0; x < half.width; ++x, in += 4) {
            for (int channel = 0; channel < 4; ++channel, ++in) {
                const auto mean = [&](const auto& of) {
                    return (of(in[0]) + of(in[right]) + of(in[down]) + of(in[down + right]) + 2) / 4;
                };
                *out++ = is_color && channel < 3
                             ? tables.encoded[mean([](uint8_t byte) { return tables.linear[byte]; })]
                             : static_cast<uint8_t>(mean([](uint8_t byte) { return byte; }));
            }
        }
    }
    return half;
}

} // namespace rigscope
