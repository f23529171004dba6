#pragma once

#include "drivers/drivers.h"
#include "pose/pose.h"

// What to tell the user of the drivers' work.
namespace rigscope {

/// A bone's turn from its rest rotation about one of its own axes, as a game would apply it.
struct HingeAngle {
    int bone = none;
    int axis = 0;
    float degrees = 0;
};

/// The part of the turn between two rotations that is about an axis of the first.
float twist_degrees(const glm::quat& from, const glm::quat& to, int axis);

/// The yaw and the pitch, whatever clips and edits lie under the aim.
std::array<HingeAngle, 2> angles_from_rest(const Aim& aim, const Skeleton& bones, const Pose& pose);

/// The kind of driver that sets this bone's rotation whatever its edit is, such as "Aim"; empty if there is none.
std::string_view overriding_driver(const Drivers& drivers, const Skeleton& bones, int bone);

} // namespace rigscope
