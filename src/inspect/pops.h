#pragma once

#include "scene/instance.h"

namespace rigscope {

/// A bone leaves its path from one frame to the next, far more abruptly than it moves around there.
struct Pop {
    int bone = none;
    Channel channel = Channel::Rotation; ///< or Translation
    double frame = 0;                    ///< the first that is off the path, as the clip numbers it
    int frames = 1;                      ///< until it is back; 0 for a jump, from which it does not come back
    float amount = 0;                    ///< in degrees, or in the model's units
    float strength = 0;                  ///< in degrees, for comparing turns with moves
};

/// Those of one clip of the library, by frame and then the strongest first. These are none: fast motion, stepped keys
/// (two samples within a tenth of a frame, or held poses), a cut between two shots, and what moves nothing that shows.
std::vector<Pop> find_pops(const Instance& instance, int clip);

} // namespace rigscope
