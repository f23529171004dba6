#pragma once

#include "drivers/drivers.h"
#include "pose/edit.h"
#include "pose/pose.h"

namespace rigscope {

/// Turns the bones of a pose within their limits, and keeps its world matrices true.
/// Solving in a bone's own frame keeps lines straight under any scale or mirror above it.
class Poser {
public:
    Poser(const Skeleton& bones, const Limits& limits, Pose& pose) : bones_(bones), limits_(limits), pose_(pose) {}

    /// Computes the world matrices. World edits become local ones first, so that limits hold for them too.
    void settle(const BoneEdits& edits);

    const Skeleton& bones() const { return bones_; }
    const Pose& pose() const { return pose_; }
    const glm::vec3& pivot(int bone) const { return pose_.world.pivots[bone]; }
    /// A direction in the bone's space, in the world.
    glm::vec3 to_world(int bone, const glm::vec3& direction) const {
        return glm::mat3(pose_.world.bone_to_world[bone]) * direction;
    }
    /// A world direction along the bone's turned axes, before its own scale.
    glm::vec3 to_frame(int bone, const glm::vec3& world_direction) const;

    /// About an axis of the bone's frame. Returns the angle that the limit left of it.
    float turn(int bone, const glm::vec3& axis, float radians);
    /// The shortest turn that takes one world direction to another.
    void point(int bone, const glm::vec3& from, const glm::vec3& to);
    /// Moves a bone as if it hung on `carrier`, which has just made this turn in its own frame.
    void carry(int bone, int carrier, const glm::quat& turn);

private:
    void update(int bone);

    const Skeleton& bones_;
    const Limits& limits_;
    Pose& pose_;
};

/// From one vector to another about a unit axis, ignoring their parts along it. It is 0 if either lies on the axis.
float signed_angle(const glm::vec3& from, const glm::vec3& to, const glm::vec3& axis);

} // namespace rigscope
