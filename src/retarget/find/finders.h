#pragma once

#include "retarget/find/survey.h"
#include "retarget/humanoid.h"

// The steps of finding a humanoid.
namespace rigscope::retarget {

/// Two legs, two arms and a head on one trunk. It is empty if there are none.
Humanoid find_by_shape(const Survey& survey);

/// For a skeleton whose hierarchy says nothing, as when each bone hangs on the root, and for telling what one lacks.
Humanoid find_by_names(const Survey& survey);

/// Where the limbs join the body. These take a humanoid that has its limbs.
struct Trunk {
    Trunk(const std::vector<glm::vec3>& at, const Humanoid& humanoid);

    glm::vec3 pelvis;    ///< between the thighs
    glm::vec3 shoulders; ///< between the upper arms
    float length;
    glm::vec3 up;
    glm::vec3 left;
};

/// Whether it has a biped's proportions and its legs under it.
bool stands_on_two_legs(const Survey& survey, const Humanoid& humanoid);

/// A long tail, together with a long neck or with wings for arms. Either alone may be a character's. It needs the head.
bool is_built_like_a_dragon(const Survey& survey, const Humanoid& humanoid);

/// Finds the toes, and then swaps the sides if the feet and knees show that it faces the other way.
void settle_sides(const Survey& survey, Humanoid& humanoid);

/// The hips, spine, neck, head and shoulders. False if there is no head.
bool find_trunk_joints(const Survey& survey, Humanoid& humanoid);

/// Gives the roles of the spine to some of these bones, which run from the hips up.
void share_out_spine(std::span<const int> spine, Humanoid& humanoid);

void find_fingers(const Survey& survey, int side, Humanoid& humanoid);

} // namespace rigscope::retarget
