#pragma once

#include "pose/edit.h"
#include "pose/pose.h"

#include <span>

namespace rigscope {

/// World matrices and pivots in one pass, parents first, with the world-space parts of the edits.
void compute_world(const Skeleton& skeleton, std::span<const BoneTransform> local, const BoneEdits& edits,
                   WorldPose& world);

/// The same for a range of bones whose parents outside it have not changed.
void update_world(const Skeleton& skeleton, std::span<const BoneTransform> local, const BoneEdits& edits,
                  int first_bone, int end_bone, WorldPose& world);

/// The matrix that gives the bone's world matrix when its parent's is multiplied by it, as a game would.
/// It includes world-space edits and scale inheritance, unless the parent is flat and so has no inverse.
glm::mat4 bone_to_parent(const Skeleton& skeleton, const Pose& pose, const BoneEdits& edits, int bone);

} // namespace rigscope
