#pragma once

#include "pose/pose.h"

#include <array>
#include <cstdint>

namespace rigscope {

/// The two pairs of arrow keys.
enum class KeyPair : uint8_t { LeftRight, UpDown };

inline constexpr float drive_degrees_per_second = 60;

/// What a pair of keys turns. Left and up are the positive keys.
struct DriveBinding {
    int bone = none; ///< `none` is whichever bone is selected, about its natural axis
    int axis = 1;    ///< the bone's own
    bool reversed = false;

    bool operator==(const DriveBinding&) const = default;
};

/// The level direction from a bone's pivot to the bulk of what it carries; the model's front if that is unclear.
glm::vec3 heading_of(const Model& model, int bone);

/// Binds a bone so that the positive key turns it about the one of its axes that is nearest to this world axis.
DriveBinding binding_about(const Pose& pose, int bone, const glm::vec3& wanted);

/// Binds a bone so that left turns it to the model's left, or up lifts its far end, however its axes lie.
DriveBinding natural_binding(const Model& model, int bone, KeyPair keys);

/// The turret and the cannon, found by name; the selection where there is none.
std::array<DriveBinding, 2> default_bindings(const Model& model);

/// The model's left, up and ahead. Bones named left and right tell which way it faces; without them, the file's front.
glm::mat3 body_axes(const Model& model);

/// The camera's yaw that looks it in the face: 0, 90, 180 or -90. Toes tell first, since sides can be misnamed.
float front_yaw_degrees(const Model& model);

} // namespace rigscope
