#pragma once

#include "scene/scene.h"

namespace rigscope {

/// Where two instances are farthest apart, if they stood in one spot.
struct LargestDifference {
    int bone = none;       ///< of the original; `none` if they differ by no more than a file's rounding
    int other_bone = none; ///< the same in the compared instance
    double time_seconds = 0;
    double meters = 0; ///< between the two pivots
    float degrees = 0;
    size_t unmatched = 0; ///< how many of the original's bones that count the other lacks
};

/// Whether they share any bone that counts: one that moves vertices or, in a model without a mesh, any.
bool can_be_compared(const Model& original, const Model& other);

/// Of this instance from the one before it, as both are posed at each frame of the timeline, until the shorter of their
/// programs ends. A turn weighs as it does in `diff`.
LargestDifference largest_difference(Scene scene, int compared);

/// "'hand_l' at frame 12: 0.31 m and 40°".
std::string describe_difference(const LargestDifference& difference, const Scene& scene, int compared);

} // namespace rigscope
