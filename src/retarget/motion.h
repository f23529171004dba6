#pragma once

#include "retarget/figure.h"

namespace rigscope::retarget {

/// One moment of a figure, in the body's space.
struct BodyPose {
    std::vector<glm::quat> attitudes; ///< for each member
    glm::vec3 pelvis{0};              ///< between the thighs
    std::array<glm::vec3, 2> ankles{};
    std::array<float, 2> clearances{}; ///< how far each foot's heel or toes, whichever is lower, is off the ground
};

/// A clip, frame by frame.
struct Motion {
    std::vector<double> times_seconds;
    std::vector<BodyPose> poses;
};

/// One for each of the figure's clips. They are stood upright, on the ground, and near the origin.
std::vector<Motion> motions_of(const Figure& figure);

} // namespace rigscope::retarget
