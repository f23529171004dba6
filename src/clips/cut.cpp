#include "clips/cut.h"

#include "pose/sample.h"
#include "pose/unbaked.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Without key times.
Track cut_track(const Track& source, double start, double duration) {
    constexpr double rounding = 1e-6;
    if (source.angles) { // a track holds still past its ends, where its curves may go on
        const bool is_within = start > -rounding && start + duration < source.times_seconds.back() + rounding;
        return is_within && duration > rounding ? cut_angles(source, start, duration)
                                                : cut_track(baked(source), start, duration);
    }
    Track track{source.target, source.channel, {0}, {sample_track(source, start)}};
    const auto add = [&](double time, const glm::vec4& value) {
        if (time > track.times_seconds.back()) {
            track.times_seconds.push_back(time);
            track.values.push_back(value);
        }
    };
    for (size_t i = 0; i < source.values.size() && source.times_seconds[i] - start < duration; ++i)
        add(source.times_seconds[i] - start, source.values[i]);
    add(duration, sample_track(source, start + duration));
    return track;
}

} // namespace

Clip cut_clip(const Clip& take, double first_frame, double last_frame,
              const std::function<bool(const Track&)>& wanted) {
    const double start = take.time_of(first_frame);
    Clip clip{take.name, (last_frame - first_frame) / take.frame_rate, take.frame_rate, first_frame};
    const auto is_within = [&](double time) {
        constexpr double rounding = 1e-4;
        return time - start > -rounding && time - start < clip.duration_seconds + rounding;
    };
    for (const ClipEvent& event : take.events) {
        if (is_within(event.time_seconds))
            clip.events.push_back({event.name, std::clamp(event.time_seconds - start, 0.0, clip.duration_seconds)});
    }
    for (const Track& source : take.tracks) {
        if (!wanted(source))
            continue;
        Track track = cut_track(source, start, clip.duration_seconds);
        for (const float key : source.key_times_seconds) {
            if (is_within(key))
                track.key_times_seconds.push_back(static_cast<float>(std::max(key - start, 0.0)));
        }
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

} // namespace rigscope
