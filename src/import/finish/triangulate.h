#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace rigscope {

/// Twice the polygon's area, as a vector along its normal.
glm::dvec3 polygon_area_vector(std::span<const glm::vec3> polygon);

/// Appends n - 2 triangles, as corner numbers, wound like the polygon. A concave polygon is covered exactly,
/// one with a hole joined by a doubled edge too; one that crosses itself still gets its n - 2.
void triangulate(std::span<const glm::vec3> polygon, std::vector<uint32_t>& corners);

} // namespace rigscope
