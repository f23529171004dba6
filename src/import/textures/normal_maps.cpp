#include "import/textures/normal_maps.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include <glm/gtc/type_precision.hpp>

namespace rigscope {
namespace {

/// The channel that holds x, if the image has no z. A whole normal map is mostly blue.
std::optional<size_t> channel_of_x(const Image& image) {
    glm::dvec4 mean(0);
    glm::u8vec4 least(255);
    glm::u8vec4 most(0);
    for (size_t i = 0; i < image.pixels.size(); i += 4) {
        const glm::u8vec4 texel(image.pixels[i], image.pixels[i + 1], image.pixels[i + 2], image.pixels[i + 3]);
        mean += glm::dvec4(texel);
        least = glm::min(least, texel);
        most = glm::max(most, texel);
    }
    mean *= 4 / static_cast<double>(image.pixels.size());
    const auto is_level = [](double average) { return std::abs(average - 127.5) < 48; };
    if ((least.r >= 247 || most.r <= 8) && is_level(mean.a) && is_level(mean.g))
        return 3;
    return most.b == 0 && most.r + most.g > 0 ? std::optional<size_t>(0) : std::nullopt;
}

void rebuild_z(Image& image, size_t x_channel) {
    for (size_t i = 0; i < image.pixels.size(); i += 4) {
        const std::span<uint8_t> texel = std::span(image.pixels).subspan(i, 4);
        texel[0] = texel[x_channel];
        const glm::vec2 slope = glm::vec2(texel[0], texel[1]) / 127.5F - 1.0F;
        const float z = std::sqrt(std::max(1 - glm::dot(slope, slope), 0.0F));
        texel[2] = static_cast<uint8_t>(std::lround(127.5F * (z + 1)));
        texel[3] = 255;
    }
}

} // namespace

bool complete_normal_map(MipChain& levels) {
    // One texel rules out most of them.
    if (const std::vector<uint8_t>& pixels = levels[0].pixels; pixels[2] != 0 && pixels[0] > 8 && pixels[0] < 247)
        return false;
    const std::optional<size_t> x_channel = channel_of_x(levels[0]);
    if (!x_channel)
        return false;
    for (Image& level : levels)
        rebuild_z(level, *x_channel);
    return true;
}

} // namespace rigscope
