#include "pose/packed_angles.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Larger angles would lose too much as floats.
constexpr double most_packed_degrees = 1500;

bool is_plain_cubic(const CurveKey& key) {
    return key.in.weight == Tangent{}.weight && key.out.weight == Tangent{}.weight &&
           std::abs(key.value) <= most_packed_degrees;
}

/// Hermite's form, by powers. A smooth curve holds only where its value stays the same.
glm::dvec4 cubic_between(const CurveKey& from, const CurveKey& to) {
    const double change = to.value - from.value;
    if (from.interpolation != Interpolation::Cubic)
        return {from.value, change, 0, 0};
    const double leaving = from.out.slope * (to.tick - from.tick);
    const double arriving = to.in.slope * (to.tick - from.tick);
    return {from.value, leaving, 3 * change - 2 * leaving - arriving, leaving + arriving - 2 * change};
}

} // namespace

PackedAngles::PackedAngles(std::vector<const Track*>& tracks) {
    std::vector<const CurvedVector*> taken;
    for (const Track* track : std::exchange(tracks, {})) {
        if (track->angles && take_in(*track))
            taken.push_back(&track->angles->degrees);
        else
            tracks.push_back(track);
    }
    cubics_.reserve(taken.size() * ticks_.size());
    for (size_t key = 0; key + 1 < ticks_.size(); ++key) {
        for (const CurvedVector* degrees : taken) {
            glm::mat3x4 axes;
            for (int axis = 0; axis < 3; ++axis) {
                const Curve* const curve = degrees->curves.at(axis).get();
                axes[axis] = curve != nullptr ? cubic_between(curve->keys[key], curve->keys[key + 1])
                                              : glm::dvec4(degrees->constant[axis], 0, 0, 0);
            }
            cubics_.push_back(glm::transpose(axes));
        }
    }
}

bool PackedAngles::take_in(const Track& track) {
    const AngleCurves& angles = *track.angles;
    std::vector<double> own_ticks;
    std::vector<double>& ticks = turns_.empty() ? own_ticks : ticks_;
    for (const std::shared_ptr<const Curve>& curve : angles.degrees.curves) {
        if (curve && ticks.empty())
            std::ranges::transform(curve->keys, std::back_inserter(ticks), &CurveKey::tick);
        if (curve && !(std::ranges::equal(curve->keys, ticks, {}, &CurveKey::tick) &&
                       std::ranges::all_of(curve->keys, is_plain_cubic)))
            return false;
    }
    if (ticks.size() < 2 || glm::length(angles.degrees.constant) > most_packed_degrees ||
        (!turns_.empty() && angles.range != range_))
        return false;
    if (turns_.empty()) {
        range_ = angles.range;
        ticks_ = std::move(own_ticks);
    }
    turns_.push_back({track.target, angles.order, angles.before, angles.after});
    return true;
}

void PackedAngles::sample(double time_seconds, LocalPose& pose) const {
    if (turns_.empty())
        return;
    const double tick = range_.tick_at(time_seconds);
    const auto next = std::upper_bound(ticks_.begin() + 1, ticks_.end() - 1, tick);
    const double t = std::clamp((tick - next[-1]) / (next[0] - next[-1]), 0.0, 1.0);
    const glm::dvec4 powers(1, t, t * t, t * t * t);
    const glm::mat4x3* cubic = &cubics_[static_cast<size_t>(next - ticks_.begin() - 1) * turns_.size()];
    for (const Turn& turn : turns_)
        pose.bones[turn.bone].rotation =
            glm::quat(turn.before * from_euler_degrees(glm::dmat4x3(*cubic++) * powers, turn.order) * turn.after);
}

} // namespace rigscope
