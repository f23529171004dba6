#pragma once

#include "scene/instance.h"

// The sliders that a vehicle has without any set-up. Names say which bones are its parts; their axes, senses and limits
// come from the geometry. They are no part of the document: moving one makes an ordinary local edit.
namespace rigscope {

struct VehicleControl {
    enum class Kind : uint8_t { Turret, Cannon, Hatch, Steering, Wheels };

    Kind kind = Kind::Turret;
    std::string name; ///< "turret", or "turret#2"
    std::string title;
    /// More degrees turn left, raise, open or roll ahead.
    std::vector<DriveBinding> hinges;
    float low_degrees = -180;
    float high_degrees = 180;
};

/// Empty unless the model has a turret or wheels.
std::vector<VehicleControl> vehicle_controls(const Model& model);

/// Where its first bone's edit has it.
float degrees_of(const VehicleControl& control, const Instance& instance);
/// The least and the most degrees. A pin on its first bone replaces the guess.
glm::vec2 range_of(const VehicleControl& control, const InstanceSetup& setup);
/// Null if there is none.
const VehicleControl* first_control(std::span<const VehicleControl> controls, VehicleControl::Kind kind);

} // namespace rigscope
