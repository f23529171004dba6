#pragma once

#include "scene/instance.h"

namespace rigscope {

struct Foot {
    int hip = none;         ///< a joint high on its leg
    std::vector<int> bones; ///< the ankle, and then some of its toes
    float rest_height = 0;  ///< of the lowest of those
};

/// What a model stands on, in its own space.
struct Legs {
    std::vector<Foot> feet; ///< none, or two at least
    float length = 0;
    glm::vec3 up{0, 1, 0}; ///< the file's, unless the figure lies along another axis
};

/// A humanoid's feet. For another creature, the ends of the chains of joints that reach down to the ground in pairs.
Legs find_legs(const Instance& instance);

} // namespace rigscope
