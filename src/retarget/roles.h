#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// The joints that a humanoid can have, which are VRM's. A role is a number below `role_count`.
namespace rigscope::retarget {

/// From the eye on, a body has one on each side.
enum class Part : uint8_t {
    Hips,
    Spine,
    Chest,
    UpperChest,
    Neck,
    Head,
    Jaw,
    Eye,
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    UpperLeg,
    LowerLeg,
    Foot,
    Toes,
    Finger,
};

inline constexpr int left_side = 0;
inline constexpr int right_side = 1;
inline constexpr std::array both_sides{left_side, right_side};

inline constexpr int finger_count = 5; ///< from the thumb to the little finger
inline constexpr int finger_joints = 3;
inline constexpr int middle_roles = static_cast<int>(Part::Eye);
inline constexpr int roles_a_side = static_cast<int>(Part::Finger) - middle_roles + finger_count * finger_joints;
inline constexpr int role_count = middle_roles + 2 * roles_a_side;

constexpr int role_of(Part part, int side = left_side) {
    return static_cast<int>(part) + (part < Part::Eye ? 0 : side * roles_a_side);
}

constexpr int finger_role(int side, int finger, int joint) {
    return role_of(Part::Finger, side) + finger * finger_joints + joint;
}

/// The left for those in the middle.
constexpr int side_of_role(int role) {
    return role >= middle_roles + roles_a_side ? right_side : left_side;
}

constexpr Part part_of(int role) {
    const int on_the_left = role - side_of_role(role) * roles_a_side;
    return on_the_left < static_cast<int>(Part::Finger) ? static_cast<Part>(on_the_left) : Part::Finger;
}

/// The same joint of the other side.
constexpr int twin_role(int role) {
    return role < middle_roles ? role : role + (side_of_role(role) == left_side ? roles_a_side : -roles_a_side);
}

/// Whether there is no humanoid without it: the hips, the head, and three joints of each limb.
bool is_required(int role);

/// "leftUpperArm".
const std::string& role_name(int role);
/// -1 if there is none.
int role_named(std::string_view name);

} // namespace rigscope::retarget
