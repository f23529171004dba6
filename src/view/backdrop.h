#pragma once

#include "render/draw_list.h"
#include "scene/scene.h"

namespace rigscope {

/// The grid behind the models, if the ground is a grid and the camera looks along an axis without perspective. Its
/// cells are a power of ten of metres, which follows the zoom.
std::optional<Ground> backdrop_grid(const Scene& scene, const glm::vec2& view_size, float display_scale);

} // namespace rigscope
