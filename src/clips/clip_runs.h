#pragma once

#include "clips/program.h"

namespace rigscope {

/// One pass through a clip on the timeline.
struct ClipRun {
    int clip = none;
    bool is_layer = false;
    double origin_seconds = 0; ///< when the clip is at its time 0
    double speed = 1;          ///< negative on the way back of a ping-pong
    double from_seconds = 0;   ///< it plays only from here
    double until_seconds = 0;

    double time_of(double clip_seconds) const { return origin_seconds + clip_seconds / speed; }
    bool plays_at(double time_seconds) const {
        return time_seconds > from_seconds - 1e-4 && time_seconds < until_seconds + 1e-4;
    }
};

/// Those of the sequence and then of the layers that are not muted, up to `end`; of a loop, the first 200.
std::vector<ClipRun> clip_runs(const Program& program, const ClipLibrary& library, double end);

} // namespace rigscope
