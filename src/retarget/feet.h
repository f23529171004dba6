#pragma once

#include "retarget/geometry.h"

#include <array>
#include <span>
#include <vector>

// Keeping planted feet where they are, on a body of other proportions. All is in the body's space.
namespace rigscope::retarget {

/// One leg at one moment.
struct Footing {
    glm::vec3 hip{0}; ///< these three as the turns alone place them
    glm::vec3 knee{0};
    glm::vec3 ankle{0};
    glm::vec3 source_ankle{0}; ///< where the ankle is if the foot does just what the source's does
    float contact = 0;         ///< from 0 in the air to 1 on the ground
    glm::vec3 goal{0};
};

/// Sets the goals of both feet throughout a clip, and gives how far to raise the pelvis in each frame. The goals are
/// for legs that have not been raised yet. A foot that is down keeps its distance from the source's, and so is as
/// still.
std::vector<float> plan_steps(std::array<std::vector<Footing>, 2>& legs, std::span<const double> times_seconds);

/// The turns of the thigh and of the shin that bring the ankle to its goal, or as near as small turns can.
std::array<glm::quat, 2> reach_for_goal(const Footing& leg, const glm::vec3& knee_front);

} // namespace rigscope::retarget
