#pragma once

#include "model/image.h"

#include <array>
#include <functional>

// An environment, blurred for each roughness. Directions have y up.
namespace rigscope {

/// Faces in OpenGL's order and orientation.
using LightCube = std::array<LightImage, 6>;

/// The light that comes from a unit direction.
using Radiance = std::function<glm::vec3(const glm::vec3&)>;

/// Three soft lamps in a grey room, for a camera that looks from +z.
glm::vec3 studio_radiance(const glm::vec3& direction);
/// The middle column of the equirectangular image is +x, and three quarters across is +z.
Radiance radiance_of(const LightImage& panorama, int side);

/// Mipmaps from `side` pixels, a power of two, down to 8. Level `n` of `last` is the light that a surface reflects
/// head-on if its roughness r has n = last * r * (1.7 - 0.7 r). So the last is the irradiance over pi.
std::vector<LightCube> light_probe(const Radiance& radiance, int side);

glm::vec3 light_from(const LightCube& cube, const glm::vec3& direction);

} // namespace rigscope
