#include "view/backdrop.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

std::optional<Ground> backdrop_grid(const Scene& scene, const glm::vec2& view_size, float display_scale) {
    constexpr double least_cell_pixels = 12;
    const Camera& camera = scene.camera;
    if (!camera.orthographic || scene.ground != GroundKind::Grid || scene.instances.empty())
        return std::nullopt;
    const glm::mat3 upright = upright_axes(camera.up);
    const glm::vec3 to_eye = glm::abs(camera.axes()[2] * upright);
    const int facing = to_eye.x > 0.5F ? 0 : to_eye.y > 0.5F ? 1 : 2;
    if (to_eye[facing] < 0.9999F)
        return std::nullopt;

    const double unit = meters_per_unit(scene);
    const double least_meters = least_cell_pixels * display_scale * camera.view_height() / view_size.y * unit;
    return Ground{.grid = true,
                  .axes = {upright[facing == 0 ? 2 : 0], upright[facing], upright[facing == 1 ? 2 : 1]},
                  .center = camera.target,
                  .radius = 3 * camera.view_height() * std::max(view_size.x / view_size.y, 1.0F),
                  .cell_size = static_cast<float>(std::pow(10.0, std::ceil(std::log10(least_meters))) / unit)};
}

} // namespace rigscope
