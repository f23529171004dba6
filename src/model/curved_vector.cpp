#include "model/curved_vector.h"

#include <algorithm>

namespace rigscope {

glm::dvec3 CurvedVector::at(double tick) const {
    glm::dvec3 value = constant;
    for (int axis = 0; axis < 3; ++axis) {
        if (const Curve* curve = curves.at(axis).get())
            value[axis] = curve->value_at(tick);
    }
    return value;
}

bool CurvedVector::has_curves() const {
    return curves[0] || curves[1] || curves[2];
}

bool CurvedVector::is_polyline() const {
    return std::ranges::all_of(curves, [](const auto& curve) { return !curve || curve->is_polyline(); });
}

glm::dvec3 CurvedVector::steepest_slopes() const {
    glm::dvec3 slopes(0);
    for (int axis = 0; axis < 3; ++axis)
        slopes[axis] = curves.at(axis) ? curves.at(axis)->steepest_slope() : 0;
    return slopes;
}

void CurvedVector::extend_range(double& first_tick, double& last_tick) const {
    for (const std::shared_ptr<const Curve>& curve : curves) {
        if (curve) {
            first_tick = std::min(first_tick, curve->keys.front().tick);
            last_tick = std::max(last_tick, curve->keys.back().tick);
        }
    }
}

} // namespace rigscope
