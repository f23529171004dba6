#pragma once

#include "clips/program.h"

namespace rigscope {

/// Where a clip is at a time of the timeline.
struct ClipTime {
    double seconds = 0; ///< from the clip's start
    double runs = 0;    ///< the whole runs before this one, in LoopMode::Loop; otherwise 0
};

ClipTime clip_time(const Timing& timing, double duration_seconds, double time_seconds);

} // namespace rigscope
