#pragma once

#include "scene/scene.h"

// A sprite sheet has a row for each direction and a column for each frame. Its camera is orthographic and circles the
// upright line through the model's origin, so that origin is at one pixel in every cell.
namespace rigscope {

struct SpriteSheet {
    int directions = 1;
    std::vector<double> times_seconds;
    double frames_per_second = 0;
    glm::ivec2 cell_size{0};
    glm::vec3 origin{0};         ///< in the world
    float front_yaw_degrees = 0; ///< of the camera, for the first row

    /// How far the model has turned to its left in this row, from facing the viewer.
    float turn_degrees(int row) const { return 360.0F * static_cast<float>(row) / static_cast<float>(directions); }
};

/// Keeps the camera's pitch, and fits the points into the cell from every side.
void fit_sprite_camera(const SpriteSheet& sheet, std::span<const glm::vec3> points, Camera& camera);

/// The JSON that tells a game where each cell is.
std::string sprite_atlas(const SpriteSheet& sheet, const Scene& scene, const std::filesystem::path& image);

} // namespace rigscope
