#include "inspect/track_steps.h"

#include "pose/sample.h"
#include "pose/unbaked.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// Files round their times, so this share of a frame counts as nothing.
constexpr double frame_rounding = 0.05;

int whole_steps(double frames) {
    return frames > 0 ? static_cast<int>(std::min(frames, 1e9)) : 0;
}

} // namespace

TrackSteps::TrackSteps(const Clip& clip, const Track& track, float degrees_per_unit)
    : clip_(clip), track_(track), degrees_per_unit_(degrees_per_unit),
      first_frame_(std::ceil(clip.first_frame - frame_rounding) + 0.0),
      count_(whole_steps(clip.last_frame() + frame_rounding - first_frame_)) {
    const std::vector<double>& times = track.times_seconds;
    for (size_t i = 1; !track.angles && i < times.size(); ++i) { // curves are kept only if they have no steps
        if ((times[i] - times[i - 1]) * clip.frame_rate < 0.1 &&
            glm::length(change(track.values[i - 1], track.values[i])) > 5)
            stepped_.insert({step_at(times[i - 1], -frame_rounding), step_at(times[i], frame_rounding)});
    }
}

glm::vec3 TrackSteps::change(const glm::vec4& from, const glm::vec4& to) const {
    if (track_.channel != Channel::Rotation)
        return glm::vec3(to - from) * degrees_per_unit_;
    const glm::quat turn = to_rotation(to) * glm::conjugate(to_rotation(from));
    const glm::vec3 axis = glm::vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(axis);
    return sine > 0 ? axis * (glm::degrees(2 * std::atan2(sine, std::abs(turn.w))) / sine) : glm::vec3(0);
}

int TrackSteps::step_at(double time_seconds, double more_frames) const {
    return whole_steps(clip_.frame_at(time_seconds) + more_frames - first_frame_);
}

glm::vec3 TrackSteps::operator[](int step) const {
    if (step < 0 || step >= count_)
        return glm::vec3(0);
    const auto [place, is_new] = known_.try_emplace(step);
    if (is_new)
        place->second = change(sample_track(track_, clip_.time_of(frame_of(step))),
                               sample_track(track_, clip_.time_of(frame_of(step + 1))));
    return place->second;
}

std::set<int> TrackSteps::fast_steps(float least_degrees) const {
    constexpr float rough_radians = 2e-3F; // enough to tell speeds, with a tenth of the samples
    const Track track = baked(track_, rough_radians);
    const std::vector<double>& times = track.times_seconds;
    std::set<int> fast;
    for (size_t i = 1; i < times.size(); ++i) {
        const double frames = (times[i] - times[i - 1]) * clip_.frame_rate;
        if (glm::length(change(track.values[i - 1], track.values[i])) > least_degrees * frames)
            fast.insert({step_at(times[i - 1], frame_rounding), step_at(times[i], -frame_rounding)});
    }
    fast.erase(fast.lower_bound(count_), fast.end());
    return fast;
}

} // namespace rigscope
