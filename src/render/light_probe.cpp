#include "render/light_probe.h"

#include "render/ggx.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace rigscope {
namespace {

constexpr int smallest_side = 8;

struct FaceAxes {
    glm::vec3 outward;
    glm::vec3 across;
    glm::vec3 down;
};

/// The OpenGL 3.3 specification, table 3.19.
constexpr std::array<FaceAxes, 6> face_axes{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                             {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                             {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                             {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                             {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                             {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

/// `place` runs from 0 to 1 over the image.
glm::vec3 bilinear(const LightImage& image, const glm::vec2& place) {
    const glm::ivec2 last(image.width - 1, image.height - 1);
    const glm::vec2 pixel = glm::clamp(place * glm::vec2(last + 1) - 0.5F, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low(pixel);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 share = pixel - glm::vec2(low);
    return glm::mix(glm::mix(image.at(low.x, low.y), image.at(high.x, low.y), share.x),
                    glm::mix(image.at(low.x, high.y), image.at(high.x, high.y), share.x), share.y);
}

LightImage halved_light(const LightImage& image) {
    LightImage half = LightImage::of_size((image.width + 1) / 2, (image.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x)
            half.at(x, y) = bilinear(image, (glm::vec2(x, y) + 0.5F) / glm::vec2(half.width, half.height));
    }
    return half;
}

LightCube cube_of(const Radiance& radiance, int side) {
    LightCube cube;
    cube.fill(LightImage::of_size(side, side));
    tbb::parallel_for(0, 6 * side, [&](int row) {
        const FaceAxes& axes = face_axes.at(row / side);
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = (glm::vec2(x, row % side) + 0.5F) * 2.0F / static_cast<float>(side) - 1.0F;
            cube.at(row / side).at(x, row % side) =
                radiance(glm::normalize(axes.outward + axes.across * place.x + axes.down * place.y));
        }
    });
    return cube;
}

struct Tap {
    glm::vec3 direction; ///< about +z
    const LightCube* source;
};

/// Each tap reads a mipmap whose pixels are about as large as its share of the lobe, so a few taps miss no small lamp:
/// Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling" (2008).
std::vector<Tap> taps_for(float roughness, int count, std::span<const LightCube> mipmaps) {
    const float alpha = roughness * roughness;
    const auto side = static_cast<float>(mipmaps[0][0].width);
    const float pixel_angle = 4 * ggx::pi / (6 * side * side);
    std::vector<Tap> taps;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 facet = ggx::facet(i, count, alpha);
        const glm::vec3 direction = glm::reflect(glm::vec3(0, 0, -1), facet);
        const float tap_angle = 4 / (static_cast<float>(count) * ggx::density(facet.z, alpha));
        const long level = std::lround(0.5F * std::log2(tap_angle / pixel_angle) + 0.5F);
        if (direction.z > 0)
            taps.push_back({direction, &mipmaps[std::clamp<long>(level, 0, std::ssize(mipmaps) - 1)]});
    }
    return taps;
}

glm::vec3 gathered(std::span<const Tap> taps, const glm::vec3& normal) {
    const glm::vec3 across = glm::normalize(glm::vec3(normal.z, 0, -normal.x)); // no pixel's middle is at a pole
    const glm::mat3 frame(across, glm::cross(normal, across), normal);
    glm::vec4 sum(0);
    for (const Tap& tap : taps)
        sum += glm::vec4(light_from(*tap.source, frame * tap.direction), 1) * tap.direction.z;
    return sum / sum.w;
}

} // namespace

glm::vec3 studio_radiance(const glm::vec3& direction) {
    struct Lamp {
        glm::vec3 direction;
        float cosine; ///< of its radius
        glm::vec3 radiance;
    };
    constexpr std::array<Lamp, 3> lamps{{{{-0.46F, 0.66F, 0.594F}, 0.93F, {5.6F, 5.4F, 5.0F}},
                                         {{0.86F, 0.12F, 0.496F}, 0.90F, {0.65F, 0.7F, 0.85F}},
                                         {{0.40F, 0.50F, -0.768F}, 0.94F, {2.8F, 3.0F, 3.4F}}}};
    const float wall = glm::smoothstep(-0.35F, 0.1F, direction.y);
    glm::vec3 light = glm::mix(glm::vec3(0.14F, 0.13F, 0.12F), glm::vec3(0.25F, 0.26F, 0.29F), wall);
    light *= 1 + 0.3F * direction.z;
    for (const Lamp& lamp : lamps)
        light += lamp.radiance *
                 glm::smoothstep(lamp.cosine - 0.015F, lamp.cosine + 0.015F, glm::dot(direction, lamp.direction));
    return light;
}

Radiance radiance_of(const LightImage& panorama, int side) {
    if (panorama.width > 4 * side) // or the sun could fall between two of the cube's pixels
        return radiance_of(halved_light(panorama), side);
    return [panorama](const glm::vec3& direction) {
        return bilinear(panorama, {std::atan2(direction.z, direction.x) / (2 * ggx::pi) + 0.5F,
                                   std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / ggx::pi});
    };
}

glm::vec3 light_from(const LightCube& cube, const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const glm::vec2 place(glm::dot(direction, face_axes[face].across), glm::dot(direction, face_axes[face].down));
    return bilinear(cube[face], place * (0.5F / size[axis]) + 0.5F);
}

std::vector<LightCube> light_probe(const Radiance& radiance, int side) {
    std::vector<LightCube> mipmaps{cube_of(radiance, side)};
    while (mipmaps.back()[0].width > smallest_side) {
        LightCube half;
        std::ranges::transform(mipmaps.back(), half.begin(), halved_light);
        mipmaps.push_back(std::move(half));
    }

    std::vector<LightCube> levels{mipmaps[0]};
    for (int level = 1; level < std::ssize(mipmaps); ++level) {
        const float share = static_cast<float>(level) / static_cast<float>(mipmaps.size() - 1);
        const float roughness = (1.7F - std::sqrt(1.7F * 1.7F - 2.8F * share)) / 1.4F;
        const int level_side = side >> level;
        const int tap_count = std::max(32768 / (level_side * level_side), 16); // small levels can afford more
        const std::vector<Tap> taps = taps_for(roughness, tap_count, mipmaps);
        levels.push_back(cube_of([&](const glm::vec3& normal) { return gathered(taps, normal); }, level_side));
    }
    return levels;
}

} // namespace rigscope
