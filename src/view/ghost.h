#pragma once

#include "scene/scene.h"
#include "view/sketch.h"

namespace rigscope {

/// Adds an instance to a composed picture, in this pose and in one translucent colour: its meshes or, if it has none,
/// its skeleton. The list keeps a copy of the pose, which must be one that an Evaluator made.
void add_ghost(const Instance& instance, const Pose& pose, const Display& display, Color tint, Sketch& sketch,
               DrawList& list);

} // namespace rigscope
