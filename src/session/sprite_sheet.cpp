#include "session/sprite_sheet.h"

#include "base/files.h"
#include "base/json_text.h"

#include <algorithm>

namespace rigscope {

void fit_sprite_camera(const SpriteSheet& sheet, std::span<const glm::vec3> points, Camera& camera) {
    const glm::vec3 up = direction_of(camera.up);
    const float cosine = std::cos(glm::radians(camera.pitch_degrees));
    const float sine = std::abs(std::sin(glm::radians(camera.pitch_degrees)));
    // As the model turns, each point runs on a circle, which the camera sees as an ellipse.
    float widest = 0;
    float lowest = 0;
    float highest = 0;
    for (const glm::vec3& point : points) {
        const float height = glm::dot(point - sheet.origin, up);
        const float radius = glm::length(point - sheet.origin - up * height);
        widest = std::max(widest, radius);
        lowest = std::min(lowest, height * cosine - radius * sine);
        highest = std::max(highest, height * cosine + radius * sine);
    }
    constexpr float margin = 1.06F;
    const float aspect = static_cast<float>(sheet.cell_size.x) / static_cast<float>(sheet.cell_size.y);
    const float needed = margin * std::max(highest - lowest, 2 * widest / aspect);
    camera.orthographic = true;
    camera.target = sheet.origin + up * (cosine > 0.01F ? (lowest + highest) / 2 / cosine : 0);
    camera.zoom(needed > 0 ? needed / camera.view_height() : 1);
}

std::string sprite_atlas(const SpriteSheet& sheet, const Scene& scene, const std::filesystem::path& image) {
    const glm::ivec2 cell = sheet.cell_size;
    const float pixels_per_unit = static_cast<float>(cell.y) / scene.camera.view_height();
    const float below_middle = glm::dot(scene.camera.target - sheet.origin, scene.camera.axes()[1]) * pixels_per_unit;
    std::string cells;
    for (int row = 0; row < sheet.directions; ++row) {
        for (int column = 0; column < std::ssize(sheet.times_seconds); ++column)
            cells += std::format(R"({}
  {{"direction": {}, "degrees": {:g}, "frame": {}, "time": {:g}, "x": {}, "y": {}, "width": {}, "height": {}}})",
                                 cells.empty() ? "" : ",", row, sheet.turn_degrees(row), column,
                                 sheet.times_seconds[column], column * cell.x, row * cell.y, cell.x, cell.y);
    }
    return std::format(R"({{"image": {}, "directions": {}, "frames_per_second": {:g}, "origin": [{:g}, {:g}],
 "pixels_per_meter": {:g}, "cells": [{}]}}
)",
                       json_string(path_to_text(image.filename())), sheet.directions, sheet.frames_per_second,
                       cell.x / 2.0, cell.y / 2.0 + below_middle, pixels_per_unit / meters_per_unit(scene), cells);
}

} // namespace rigscope
