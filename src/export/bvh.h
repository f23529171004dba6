#pragma once

#include "export/writers.h"

namespace rigscope {

/// The bones and the first clip, at each of its frames. BVH has no rest rotations, so every bone gets the world's axes
/// at rest; it stands where the model has it, at rest and in each frame.
Result<Written> write_bvh(const Model& flat, const std::filesystem::path& path);

} // namespace rigscope
