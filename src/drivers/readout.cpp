#include "drivers/readout.h"

#include <algorithm>

namespace rigscope {

float twist_degrees(const glm::quat& from, const glm::quat& to, int axis) {
    const glm::quat turn = glm::conjugate(from) * to;
    return std::remainder(glm::degrees(2 * std::atan2(glm::vec3(turn.x, turn.y, turn.z)[axis], turn.w)), 360.0F);
}

std::array<HingeAngle, 2> angles_from_rest(const Aim& aim, const Skeleton& bones, const Pose& pose) {
    const auto angle = [&](int bone, int axis) {
        return HingeAngle{bone, axis, twist_degrees(bones[bone].rest.rotation, pose.local.bones[bone].rotation, axis)};
    };
    // Of the two axes that are square to the barrel, the hinge is the one that stays square to the yaw's axis too. A
    // bone that does both carries that axis along as it pitches, but by less than a right angle.
    const glm::vec3 up = turned_axes(pose, aim.yaw_bone) * direction_of(aim.up);
    const glm::mat3 axes = turned_axes(pose, aim.pitch_bone);
    const auto tilt = [&](int axis) { return std::abs(glm::dot(normalize_or(axes[axis], up), up)); };
    const int first = (static_cast<int>(aim.forward) + 1) % 3;
    const int second = (first + 1) % 3;
    return {angle(aim.yaw_bone, static_cast<int>(aim.up) % 3),
            angle(aim.pitch_bone, tilt(first) <= tilt(second) ? first : second)};
}

std::string_view overriding_driver(const Drivers& drivers, const Skeleton& bones, int bone) {
    if (std::ranges::any_of(drivers.aims,
                            [&](const Aim& aim) { return aim.yaw_bone == bone || aim.pitch_bone == bone; }))
        return "Aim";
    if (std::ranges::any_of(drivers.look_ats, [&](const LookAt& look) { return look.bone == bone && look.weight > 0; }))
        return "Look-at";
    const auto bends_it = [&](const Reach& reach) {
        const int middle = bones[reach.bone].parent;
        return middle != none && (middle == bone || bones[middle].parent == bone);
    };
    return std::ranges::any_of(drivers.reaches, bends_it) ? "Reach" : "";
}

} // namespace rigscope
