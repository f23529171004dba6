#pragma once

#include "inspect/finding.h"
#include "inspect/gait.h"

namespace rigscope {

/// What `check` gives, with the gaits that it measures on the way.
struct Review {
    std::vector<Finding> findings;
    std::vector<Gait> gaits; ///< for each clip of the library
};

Review review(const Instance& instance, const CheckOptions& options = {});

} // namespace rigscope
