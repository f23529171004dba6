#pragma once

#include "scene/instance.h"

namespace rigscope {

/// Keeps the instance's edits and morph weights under this name, in place of any pose that has it.
void store_pose(Instance& instance, const std::string& name);
void recall_pose(Instance& instance, const NamedPose& pose);
/// Gives another instance the pose, by bone path, and recalls it there. Returns how many of its parts did not fit.
size_t copy_pose(const NamedPose& pose, const Model& from, Instance& to);

} // namespace rigscope
