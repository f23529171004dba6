#pragma once

#include "model/skeleton.h"

#include <vector>

namespace rigscope {

/// For each bone of one export of a model, that bone in another, or `none`. They go by name under the same parent
/// first, and then by name alone.
std::vector<int> same_bones(const Skeleton& from, const Skeleton& to);

} // namespace rigscope
