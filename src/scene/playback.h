#pragma once

#include "clips/program.h"

#include <cstdint>
#include <optional>

namespace rigscope {

struct TimeRange {
    double first_seconds = 0;
    double last_seconds = 0;

    bool operator==(const TimeRange&) const = default;
};

/// How the timeline is played.
struct PlaySettings {
    double speed = 1;
    bool reverse = false;
    LoopMode loop = LoopMode::Loop;
    std::optional<TimeRange> range; ///< the part to play, if not the whole clip

    bool operator==(const PlaySettings&) const = default;
};

/// Where playing has got to.
struct Clock {
    double time_seconds = 0;
    bool playing = false;
    bool returning = false; ///< on the way back of a ping-pong
    /// How long the whole timeline has played in earlier laps; negative in reverse. It is 0 while paused.
    double lapped_seconds = 0;

    bool operator==(const Clock&) const = default;
};

/// The settings' range, within the clip.
TimeRange played_range(const PlaySettings& settings, const Clip& clip);

/// Moves a playing clock on. The result does not depend on how the elapsed time is cut into steps.
void advance(Clock& clock, const PlaySettings& settings, const Clip& clip, double elapsed_seconds);

/// Pauses, or plays; from the start again if a single run had ended.
void toggle_playing(Clock& clock, const PlaySettings& settings, const Clip& clip);

/// Pauses on the next whole frame in this direction (1 or -1). A loop wraps around.
void step_frame(Clock& clock, const PlaySettings& settings, const Clip& clip, int direction);

/// Pauses at this time, within the clip.
void seek(Clock& clock, const Clip& clip, double time_seconds);

} // namespace rigscope
