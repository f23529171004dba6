#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace rigscope {

/// RGBA, a byte each, top row first, alpha not premultiplied.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> pixels;

    static Image of_size(int columns, int rows) {
        return {columns, rows, std::vector<uint8_t>(static_cast<size_t>(columns) * static_cast<size_t>(rows) * 4)};
    }
};

/// An image, then whichever smaller levels its file holds, each with half the sides of the one before.
using MipChain = std::vector<Image>;

/// Linear light of any strength, top row first.
struct LightImage {
    int width = 0;
    int height = 0;
    std::vector<glm::vec3> pixels;

    static LightImage of_size(int columns, int rows) {
        return {columns, rows, std::vector<glm::vec3>(static_cast<size_t>(columns) * static_cast<size_t>(rows))};
    }
    glm::vec3& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const glm::vec3& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

using SharedLightImage = std::shared_ptr<const LightImage>;

} // namespace rigscope
