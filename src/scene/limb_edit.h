#pragma once

#include "drivers/solvers.h"
#include "errors/result.h"
#include "scene/instance.h"

namespace rigscope {

/// The bone and the two joints above it. Those are not the bones that lie on the joint below them, nor those inside an
/// arm or a leg of the humanoid, such as twist bones. It fails if there are no two.
Result<TwoBones> limb_ending_at(const Skeleton& bones, const retarget::Humanoid& humanoid, int end);

struct PulledLimb {
    BoneEdits edits;    ///< the whole edit of each bone that has turned
    float short_by = 0; ///< how far its end stays from the target, in the world; 0 if it gets there
};

/// Turns a limb of the posed instance, within its limits, so that its end comes as near to a point of the world as it
/// can. The middle joint stays on its side, and a humanoid's foot keeps its attitude. It fails if a driver turns the
/// limb, since that would undo the edits.
Result<PulledLimb> pull_limb(const Instance& instance, const retarget::Humanoid& humanoid, Pose pose, int end,
                             const glm::vec3& target, double time_seconds);

} // namespace rigscope
