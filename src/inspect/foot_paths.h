#pragma once

#include "inspect/legs.h"

namespace rigscope {

/// What one foot does from one sample to the next, in legs and seconds.
struct FootStep {
    float clearance = 0;   ///< above the height that it comes down to in this clip
    float tilt_speed = 0;  ///< how fast any part of it rises or sinks
    float height = 0;      ///< of its ankle
    glm::vec3 velocity{0}; ///< along the ground, of the part that is down
    glm::vec3 slip{0};     ///< the same, of its stillest part: none while it turns on its ball or heel
};

/// A clip's feet, sampled on whole frames at about 30 a second. Lengths are in legs.
struct FootPaths {
    double step_seconds = 0;
    glm::vec3 up{0};
    std::vector<std::vector<FootStep>> feet; ///< for each foot, its steps
    std::vector<glm::vec3> hips;             ///< at each sample: one more than there are steps

    size_t step_count() const { return hips.size() - 1; }
};

/// Nothing if there are no legs, the clip is too short to tell, or the figure is not on its feet in it.
std::optional<FootPaths> trace_feet(const Instance& instance, const Legs& legs, int clip);

} // namespace rigscope
