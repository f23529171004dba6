#include "pose/sample.h"

#include "errors/assert.h"
#include "model/angle_curves.h"
#include "model/index.h"

#include <algorithm>

namespace rigscope {

glm::vec4 interpolate(Channel channel, const glm::vec4& from, const glm::vec4& to, float fraction) {
    if (from == to || fraction == 0) // a hold stays exact, and a sample does not depend on the next
        return from;
    if (channel == Channel::Rotation)
        return to_track_value(interpolate(to_rotation(from), to_rotation(to), fraction));
    return from + (to - from) * fraction;
}

glm::vec4 sample_track(const Track& track, double time_seconds) {
    if (track.angles)
        return to_track_value(track.angles->at_time(time_seconds));
    const std::vector<double>& times = track.times_seconds;
    const auto next = static_cast<size_t>(std::ranges::upper_bound(times, time_seconds) - times.begin());
    if (next == 0)
        return track.values.front();
    if (next == times.size())
        return track.values.back();
    const double fraction = (time_seconds - times[next - 1]) / (times[next] - times[next - 1]);
    return interpolate(track.channel, track.values[next - 1], track.values[next], static_cast<float>(fraction));
}

void apply_track(const Track& track, double time_seconds, LocalPose& pose) {
    const glm::vec4 value = sample_track(track, time_seconds);
    if (track.channel == Channel::Visibility)
        pose.visible[track.target] = value.x >= 0.5F ? 1 : 0;
    else if (track.channel == Channel::MorphWeight)
        pose.morph_weights[track.target] = value.x;
    else
        set_channel(pose.bones[track.target], track.channel, value);
}

bool has_room_for(const Clip& clip, const LocalPose& pose) {
    return pose.visible.size() == pose.bones.size() && std::ranges::all_of(clip.tracks, [&](const Track& track) {
               return track.channel == Channel::MorphWeight ? is_index_of(track.target, pose.morph_weights)
                                                            : is_index_of(track.target, pose.bones);
           });
}

void sample_clip(const Clip& clip, double time_seconds, LocalPose& pose) {
    RIGSCOPE_ASSERT(has_room_for(clip, pose));
    for (const Track& track : clip.tracks)
        apply_track(track, std::clamp(time_seconds, 0.0, clip.duration_seconds), pose);
}

} // namespace rigscope
