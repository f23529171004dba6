#pragma once

#include "model/image.h"

namespace rigscope {

/// Games store a normal's x and y alone: in red and green, or in alpha and green. This gives such a normal map its
/// three channels, and returns whether it was one.
bool complete_normal_map(MipChain& levels);

} // namespace rigscope
