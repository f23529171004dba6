#pragma once

#include "inspect/legs.h"

namespace rigscope {

/// A stretch of a clip, in its own seconds.
struct Contact {
    double first_seconds = 0;
    double last_seconds = 0;
    float slide = 0; ///< in the model's units, if it is a slide
};

struct FootGait {
    int bone = none;
    std::vector<Contact> contacts;
    /// Where it lies flat on the ground and still moves along it. A walk in place has none.
    std::vector<Contact> slides;
};

/// How a clip gets over the ground. Speeds are means, in metres a second.
struct Gait {
    double root_speed = 0;
    /// How fast it must travel for its planted feet to stay put. It is unknown without such feet.
    std::optional<double> ground_speed;
    /// How the ground passes under a walk in place, in the model's units a second; zero for any other clip.
    glm::vec3 ground_velocity{0};
    std::vector<FootGait> feet;
};

Gait measure_gait(const Instance& instance, const Legs& legs, int clip);
/// For each clip of the library.
std::vector<Gait> measure_gaits(const Instance& instance);

/// "ground 1.05 m/s, root 0 m/s"; empty for a clip that has neither.
std::string describe_speeds(const Gait& gait);

} // namespace rigscope
