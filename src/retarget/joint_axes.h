#pragma once

#include "pose/pose.h"

#include <span>

// Carrying keys between bones that stand for each other but whose own axes differ.
namespace rigscope::retarget {

/// A skeleton in the pose that its keys are measured from.
struct PosedSkeleton {
    const Skeleton& bones;
    const Pose& pose;
};

/// Changes a bone's track into one for its match, which then departs from its pose as the bone does from its own.
/// `space` takes a move in the one world to the other: a turn, a size and perhaps a mirror.
void carry_track(const PosedSkeleton& from, const PosedSkeleton& to, int match, const glm::mat3& space, Track& track);

/// How alike two skeletons are at rest, judged by the bones that match.
struct Likeness {
    bool same_axes = true;    ///< keys mean the same on both
    bool same_lengths = true; ///< but for their units
    glm::mat3 space{1};       ///< the quarter turns and the size that best lay the first on the second
};

/// `matches` has, for each bone of `from`, one of `to` or `none`.
Likeness compare_skeletons(const Model& from, const Model& to, std::span<const int> matches);

} // namespace rigscope::retarget
