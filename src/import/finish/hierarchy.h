#pragma once

#include "import/draft.h"

namespace rigscope {

/// Puts the bones in depth-first order and renumbers all that refers to them.
/// Parent cycles are cut and transforms that are not finite are reset, each with a warning.
void finish_hierarchy(Draft& draft);

} // namespace rigscope
