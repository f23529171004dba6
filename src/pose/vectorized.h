#pragma once

#include "pose/pose.h"

#include <span>

// The inner loops of posing, in the widest vector instructions that the processor has.
namespace rigscope::vectorized {

/// Arrays of numbers are padded to a multiple of this.
inline constexpr size_t lanes = 8;

/// Sets one member of the bone at each of the `indices`. `from` and `to` hold three numbers for each, and one more.
void lerp(const float* from, const float* to, float fraction, std::span<const int> indices, BoneTransform* bones,
          glm::vec3 BoneTransform::* member);

/// `from` and `to` hold blocks of `lanes` unit quaternions, as all x, all y, all z, all w, and each pair must lie in
/// one hemisphere. `out` gets x, y, z, w of each in turn.
void slerp(const float* from, const float* to, float fraction, std::span<float> out);

/// World matrices and pivots of a range of bones. If the pose has split scales, it sets those too, and each bone
/// inherits scale in its own way; otherwise all do by the plain product.
void multiply_down(const Skeleton& skeleton, std::span<const BoneTransform> local, int first_bone, int end_bone,
                   WorldPose& world);

} // namespace rigscope::vectorized
