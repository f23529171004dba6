#pragma once

#include "model/angle_curves.h"
#include "pose/bake.h"

// Tracks that keep their authored curves. Following a cubic key within the tolerance takes over a hundred samples, and
// most clips of a large file are never changed, so theirs are worked out only when something needs them.
namespace rigscope {

/// The angles must be smooth, and their range must not be empty.
Track unbaked_track(int bone, const AngleCurves& angles, std::vector<float> key_times_seconds);

/// With the samples that an import which defers nothing gives it. A track that has them is returned as it is.
Track baked(Track track, float tolerance = channel_tolerance);

/// Makes a rotation track's curves, if it has any, into `before` · curves · `after`. The samples are the caller's.
void turn_angles(Track& track, const glm::quat& before, const glm::quat& after);

/// The curves of a stretch of an unbaked track, from time 0, without key times.
Track cut_angles(const Track& track, double start_seconds, double duration_seconds);

} // namespace rigscope
