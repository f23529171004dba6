#include "model/angle_curves.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr double largest_angle_degrees = 1e7;
constexpr double most_degrees_between_keys = 1080;
/// Keys closer than a tenth of a frame are how files write a jump.
constexpr double least_seconds_between_keys = 0.005;

// Each comparison is written so that a value which is not a number fails it.

bool runs_smoothly(const CurveKey& from, const CurveKey& to, double ticks_per_second) {
    const double ticks = to.tick - from.tick;
    const double change = std::abs(to.value - from.value);
    if (!(ticks >= least_seconds_between_keys * ticks_per_second && change <= most_degrees_between_keys))
        return false;
    if (from.interpolation != Interpolation::Cubic)
        return from.interpolation == Interpolation::Linear || change == 0;
    const auto is_mild = [&](const Tangent& tangent) {
        return tangent.weight > 0.05 && tangent.weight < 0.95 &&
               std::abs(tangent.slope * ticks) <= most_degrees_between_keys;
    };
    return is_mild(from.out) && is_mild(to.in);
}

bool runs_smoothly(const Curve& curve, double ticks_per_second) {
    const auto breaks = [&](const CurveKey& from, const CurveKey& to) {
        return !runs_smoothly(from, to, ticks_per_second);
    };
    return curve.before.kind == Extrapolation::Kind::Hold && curve.after.kind == Extrapolation::Kind::Hold &&
           !curve.keys.empty() && std::abs(curve.keys[0].value) < largest_angle_degrees &&
           std::ranges::adjacent_find(curve.keys, breaks) == curve.keys.end();
}

} // namespace

glm::quat AngleCurves::at_tick(double tick) const {
    return glm::quat(before * from_euler_degrees(degrees.at(tick), order) * after);
}

glm::quat AngleCurves::at_time(double time_seconds) const {
    return at_tick(range.tick_at(time_seconds));
}

bool AngleCurves::is_smooth() const {
    return std::isfinite(glm::length(before * after)) && glm::length(degrees.constant) < largest_angle_degrees &&
           std::ranges::all_of(
               degrees.curves,
               [&](const std::shared_ptr<const Curve>& curve) {
                   return !curve || runs_smoothly(*curve, range.ticks_per_second);
               });
}

} // namespace rigscope
