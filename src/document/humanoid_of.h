#pragma once

#include "scene/instance.h"

namespace rigscope {

/// The joints of an instance's model, with the user's choices. It searches for them anew.
retarget::Humanoid humanoid_of(const Instance& instance);

/// What stands for a bone of the instance in its choices of joints.
std::string joint_choice_for(const Instance& instance, int bone);
/// The same for a bone of any other skeleton: its name or, if that is shared, its path.
std::string joint_choice_for(const Skeleton& bones, int bone);

} // namespace rigscope
