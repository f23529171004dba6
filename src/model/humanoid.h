#pragma once

#include <map>
#include <string>

namespace rigscope {

/// From a joint's role, by its name in VRM 1.0 ("hips", "leftUpperArm"), to its bone. Empty for anything but a
/// humanoid.
using HumanoidTable = std::map<std::string, int>;

} // namespace rigscope
