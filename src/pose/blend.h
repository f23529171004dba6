#pragma once

#include "model/transform.h"

namespace rigscope {

/// Weights 0 and 1 give `from` and `to` exactly.
BoneTransform mixed(const BoneTransform& from, const BoneTransform& to, float weight);

/// `base`, changed by a share of the way that `reference` becomes `moved`. The turn is about the bone's own axes.
BoneTransform added(const BoneTransform& base, const BoneTransform& reference, const BoneTransform& moved,
                    float weight);

} // namespace rigscope
