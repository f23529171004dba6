#pragma once

#include "model/curve.h"

#include <array>
#include <memory>

namespace rigscope {

/// Up to three numbers, each on a curve of its own or constant.
struct CurvedVector {
    glm::dvec3 constant{0};
    std::array<std::shared_ptr<const Curve>, 3> curves;

    glm::dvec3 at(double tick) const;
    bool has_curves() const;
    bool is_polyline() const;
    glm::dvec3 steepest_slopes() const;
    /// Widens a range of ticks to hold the keys.
    void extend_range(double& first_tick, double& last_tick) const;
};

} // namespace rigscope
