#include "pose/unbaked.h"

#include "errors/assert.h"

namespace rigscope {

Track unbaked_track(int bone, const AngleCurves& angles, std::vector<float> key_times_seconds) {
    const TickRange& range = angles.range;
    RIGSCOPE_ASSERT(range.last_tick > range.first_tick);
    return {bone,
            Channel::Rotation,
            {0, (range.last_tick - range.first_tick) / range.ticks_per_second},
            {to_track_value(angles.at_tick(range.first_tick)), to_track_value(angles.at_tick(range.last_tick))},
            std::move(key_times_seconds),
            std::make_shared<const AngleCurves>(angles)};
}

Track baked(Track track, float tolerance) {
    if (!track.angles)
        return track;
    const AngleCurves& angles = *track.angles;
    ChannelFunction function{track.target, Channel::Rotation,
                             [&](double tick) { return to_track_value(angles.at_tick(tick)); }};
    list_breaks(angles.degrees, angles.range, function);
    if (angles.degrees.is_polyline())
        function.euler_radians_per_tick = glm::radians(angles.degrees.steepest_slopes());
    // Smooth curves need a bounded number of samples for each key.
    Track samples = bake_track(function, angles.range, tolerance, SIZE_MAX).track;
    samples.key_times_seconds = std::move(track.key_times_seconds);
    return samples;
}

void turn_angles(Track& track, const glm::quat& before, const glm::quat& after) {
    if (!track.angles)
        return;
    AngleCurves angles = *track.angles;
    angles.before = glm::normalize(glm::dquat(before) * angles.before);
    angles.after = glm::normalize(angles.after * glm::dquat(after));
    track.angles = std::make_shared<const AngleCurves>(std::move(angles));
}

Track cut_angles(const Track& track, double start_seconds, double duration_seconds) {
    AngleCurves angles = *track.angles;
    TickRange& range = angles.range;
    range.first_tick += start_seconds * range.ticks_per_second;
    range.last_tick = range.first_tick + duration_seconds * range.ticks_per_second;
    return unbaked_track(track.target, angles, {});
}

} // namespace rigscope
