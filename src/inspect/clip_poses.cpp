#include "inspect/clip_poses.h"

#include "pose/world.h"
#include <algorithm>

namespace rigscope {

void pose_clip(const Instance& instance, const Program& program, double time_seconds, Pose& pose) {
    play(program, *instance.library, time_seconds, pose.local);
    compute_world(instance.model->bones, pose.local.bones, {}, pose.world);
}

float bone_distance(const glm::mat4& a, const glm::mat4& b, float reach) {
    float distance = glm::distance(a[3], b[3]);
    // An axis that is scaled to nothing holds only rounding, which has no direction to compare.
    const float shortest = 1e-6F * std::max({glm::length(a[0]), glm::length(a[1]), glm::length(a[2])});
    for (int axis = 0; axis < 3; ++axis) {
        if (const float length = std::max(glm::length(a[axis]), glm::length(b[axis])); length > shortest)
            distance = std::max(distance, glm::distance(a[axis], b[axis]) / length * reach);
    }
    return distance;
}

} // namespace rigscope
