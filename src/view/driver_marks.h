#pragma once

#include "scene/scene.h"
#include "view/gizmo.h"

namespace rigscope {

/// Each target, and the circle that it moves on.
void sketch_targets(const Scene& scene, Sketch& sketch);
/// The line of each of the active instance's barrels.
void sketch_aims(const Scene& scene, const Pose& pose, Sketch& sketch);
/// Around a rotation gizmo: for each limited axis of the selected bone, the arc that it may turn through, and a
/// needle where it is.
void sketch_limits(const Scene& scene, const Pose& pose, const Gizmo& gizmo, Sketch& sketch);

} // namespace rigscope
