#pragma once

#include "model/model.h"

namespace rigscope {

/// Each point keeps its four strongest weights, which sum to 1 again.
Model with_four_weights(Model model);

} // namespace rigscope
