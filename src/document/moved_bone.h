#pragma once

#include "model/skeleton.h"

#include <span>

namespace rigscope {

/// Where the bone that had this path is now that one of its ancestors has been renamed, added or removed; `none` if it
/// is gone, or if that cannot be told. `earlier` are skeletons that the same file had before.
int find_moved_bone(const Skeleton& bones, const std::string& path, std::span<const Skeleton> earlier);

} // namespace rigscope
