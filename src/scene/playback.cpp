#include "scene/playback.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

double wrapped(double value, double period) {
    return value - period * std::floor(value / period);
}

} // namespace

TimeRange played_range(const PlaySettings& settings, const Clip& clip) {
    if (!settings.range)
        return {0, clip.duration_seconds};
    const double first = std::clamp(settings.range->first_seconds, 0.0, clip.duration_seconds);
    return {first, std::clamp(settings.range->last_seconds, first, clip.duration_seconds)};
}

void advance(Clock& clock, const PlaySettings& settings, const Clip& clip, double elapsed_seconds) {
    if (!clock.playing)
        return;
    const auto [first, last] = played_range(settings, clip);
    const double length = last - first;
    if (length <= 0) {
        clock = {first};
        return;
    }
    // Measured from where playing starts, which in reverse is the end.
    const double offset = std::clamp(clock.time_seconds, first, last) - first;
    double progress = settings.reverse ? length - offset : offset;
    const double step = elapsed_seconds * settings.speed;
    if (settings.loop == LoopMode::PingPong) {
        const double phase = wrapped((clock.returning ? 2 * length - progress : progress) + step, 2 * length);
        clock.returning = phase > length;
        progress = clock.returning ? 2 * length - phase : phase;
    } else if (settings.loop == LoopMode::Loop) {
        if (!settings.range)
            clock.lapped_seconds += std::floor((progress + step) / length) * (settings.reverse ? -length : length);
        progress = wrapped(progress + step, length);
    } else {
        clock.playing = progress + step < length;
        progress = std::min(progress + step, length);
    }
    clock.time_seconds = settings.reverse ? last - progress : first + progress;
    if (!clock.playing)
        clock.lapped_seconds = 0;
}

void toggle_playing(Clock& clock, const PlaySettings& settings, const Clip& clip) {
    clock.playing = !clock.playing;
    clock.lapped_seconds = 0;
    const auto [first, last] = played_range(settings, clip);
    constexpr double instant = 1e-9;
    const bool at_end = settings.reverse ? clock.time_seconds <= first + instant : clock.time_seconds >= last - instant;
    if (clock.playing && settings.loop == LoopMode::Once && at_end)
        clock.time_seconds = settings.reverse ? last : first;
}

void step_frame(Clock& clock, const PlaySettings& settings, const Clip& clip, int direction) {
    constexpr double nearly = 1e-3; // of a frame
    const auto [first, last] = played_range(settings, clip);
    const double frame = clip.frame_at(clock.time_seconds);
    const double next = direction > 0 ? std::floor(frame + nearly) + 1 : std::ceil(frame - nearly) - 1;
    const bool at_end = std::abs(frame - clip.frame_at(direction > 0 ? last : first)) < nearly;
    if (at_end && settings.loop == LoopMode::Loop)
        seek(clock, clip, direction > 0 ? first : last);
    else
        seek(clock, clip, clip.time_of(next));
}

void seek(Clock& clock, const Clip& clip, double time_seconds) {
    clock = {std::clamp(time_seconds, 0.0, clip.duration_seconds)};
}

} // namespace rigscope
