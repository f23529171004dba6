#pragma once

#include "model/skeleton.h"

namespace rigscope {

/// Of a body, as the body itself would say.
enum class BodySide : uint8_t { Middle, Left, Right };

/// The side that a name states: LeftArm, arm_l, L_Arm, arm.L, "Bip01 L Hand", lThigh, wheel_FL and their kin.
BodySide side_of_name(std::string_view name);

/// The same for each bone. It also knows twins that differ only in a first l and r, such as lfemur and rfemur.
std::vector<BodySide> sides_of(const Skeleton& bones);

/// "left", "right", or empty.
std::string_view word_for(BodySide side);

} // namespace rigscope
