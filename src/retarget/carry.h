#pragma once

#include "retarget/figure.h"

namespace rigscope::retarget {

struct CarriedClips {
    std::vector<Clip> clips; ///< one for each of the source's
    std::vector<int> bones;  ///< for each bone of the source, the first that it drives, or `none`
};

/// The clips of one humanoid on another. They key the turns of the body's joints, and the travel of the hips.
CarriedClips carry_clips(const Figure& from, const Figure& to, const BodyFit& fit);

} // namespace rigscope::retarget
