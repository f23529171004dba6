#pragma once

#include "model/clip.h"

namespace rigscope::fbx_output {

struct Key {
    double time_seconds = 0;
    glm::dvec3 value{0};
};

/// XYZ angles in degrees that, interpolated in straight lines, follow a rotation track. They have no jumps of a whole
/// turn, and start as near to `near_degrees` as they can.
std::vector<Key> euler_keys(const Track& track, const glm::dvec3& near_degrees);

} // namespace rigscope::fbx_output
