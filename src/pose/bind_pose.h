#pragma once

#include "pose/pose.h"

namespace rigscope {

/// The pose in which the skins do not deform their meshes. Bones that move no skin keep their rest transform.
LocalPose bind_pose(const Model& model);

} // namespace rigscope
