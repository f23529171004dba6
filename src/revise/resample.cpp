#include "revise/resample.h"

#include "pose/world.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

const Track* WorkingClip::track(int target, Channel channel) const {
    const auto end = std::ranges::upper_bound(clip.tracks, target, {}, &Track::target);
    const auto found = std::ranges::find(std::ranges::lower_bound(clip.tracks, target, {}, &Track::target), end,
                                         channel, &Track::channel);
    return found == end ? nullptr : &*found;
}

Track WorkingClip::track_or_still(int target, Channel channel) const {
    if (const Track* const own = track(target, channel))
        return *own;
    const glm::vec4 value = channel == Channel::MorphWeight ? glm::vec4(start_pose.morph_weights[target], 0, 0, 0)
                                                            : channel_value(start_pose.bones[target], channel);
    return {target, channel, {0}, {value}};
}

void WorkingClip::put(Track changed) {
    std::erase_if(clip.tracks, [&](const Track& other) {
        return other.target == changed.target && other.channel == changed.channel;
    });
    const auto place = std::ranges::upper_bound(clip.tracks, changed.target, {}, &Track::target);
    clip.tracks.insert(place, std::move(changed));
}

void WorkingClip::pose_at(double time_seconds, Pose& pose) const {
    pose.local = start_pose;
    for (const Track& any : clip.tracks)
        apply_track(any, time_seconds, pose.local);
    compute_world(model.bones, pose.local.bones, {}, pose.world);
}

void add_frame_times(const Clip& clip, const FrameRange& frames, int pieces, std::set<double>& times) {
    if (frames.last < frames.first)
        return;
    constexpr double most_samples = 20'000;
    const double step = std::max(1.0 / pieces, std::floor((frames.last - frames.first) / most_samples));
    const double first_step = std::ceil((frames.first + same_frame) / step);
    for (int count = 0; (first_step + count) * step < frames.last - same_frame; ++count)
        times.insert(clip.time_of((first_step + count) * step));
    times.insert({clip.time_of(frames.first), clip.time_of(frames.last)});
}

std::vector<double> merged_times(const Track& track, const std::set<double>& more) {
    const std::vector<double>& own = track.times_seconds;
    std::vector<double> times = own;
    constexpr double same_instant = 2e-7;
    for (const double time : more) {
        const auto near = std::ranges::lower_bound(own, time - same_instant);
        if (near == own.end() || *near > time + same_instant)
            times.push_back(time);
    }
    std::ranges::inplace_merge(times, times.begin() + std::ssize(own));
    return times;
}

} // namespace rigscope
