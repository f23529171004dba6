#include "clips/clip_time.h"

#include "errors/assert.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

ClipTime clip_time(const Timing& timing, double duration_seconds, double time_seconds) {
    RIGSCOPE_ASSERT(timing.speed > 0 && duration_seconds >= 0);
    const double elapsed = (time_seconds - timing.start_seconds) * timing.speed;
    if (timing.loop == LoopMode::Once || !(duration_seconds > 0))
        return {std::clamp(elapsed, 0.0, duration_seconds)};
    // The end of a run belongs to that run, so that a clip's last frame can be shown.
    const double runs =
        elapsed > 0 ? std::ceil(elapsed / duration_seconds) - 1 : std::floor(elapsed / duration_seconds);
    const double into_run = elapsed - runs * duration_seconds;
    if (timing.loop == LoopMode::Loop)
        return {into_run, runs};
    const bool on_the_way_back = std::fmod(runs, 2) != 0;
    return {on_the_way_back ? duration_seconds - into_run : into_run};
}

} // namespace rigscope
