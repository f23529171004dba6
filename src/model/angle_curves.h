#pragma once

#include "model/curved_vector.h"
#include "model/transform.h"

namespace rigscope {

/// A rotation as its author keyed it: Euler angles, each on a curve of its own, between two fixed turns.
struct AngleCurves {
    CurvedVector degrees;
    EulerOrder order = EulerOrder::XYZ;
    glm::dquat before{1, 0, 0, 0};
    glm::dquat after{1, 0, 0, 0};
    TickRange range; ///< that the track covers

    glm::quat at_tick(double tick) const;
    /// In seconds from the range's start. It holds still outside the range.
    glm::quat at_time(double time_seconds) const;
    /// Whether it has only finite numbers, never jumps, holds still beyond its keys, and makes at most a few turns from
    /// one key to the next. Only such curves may stand in a track.
    bool is_smooth() const;
};

} // namespace rigscope
