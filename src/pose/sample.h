#pragma once

#include "model/clip.h"
#include "pose/pose.h"

namespace rigscope {

glm::vec4 interpolate(Channel channel, const glm::vec4& from, const glm::vec4& to, float fraction);

/// Holds the first and last value outside the track.
glm::vec4 sample_track(const Track& track, double time_seconds);

/// Sets the one thing that the track drives.
void apply_track(const Track& track, double time_seconds, LocalPose& pose);

/// Whether the pose has every bone and morph that the clip drives, as sampling needs.
bool has_room_for(const Clip& clip, const LocalPose& pose);

/// Overwrites what the clip animates and leaves the rest of the pose. The time is clamped to the clip.
void sample_clip(const Clip& clip, double time_seconds, LocalPose& pose);

} // namespace rigscope
