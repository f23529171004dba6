#pragma once

#include "retarget/find/survey.h"

namespace rigscope::retarget {

/// Three joints that might be a leg or an arm.
struct Limb {
    std::array<int, 3> joints{};
    float length = 0;
    float quality = 0; ///< 0 for a plain limb; names that agree raise it, and whatever is odd lowers it
};

struct LimbPair {
    std::array<Limb, 2> limbs;
    float quality = 0;

    float length() const { return (limbs[0].length + limbs[1].length) / 2; }
    int joint(int side, int place) const { return limbs.at(side).joints.at(place); }
};

/// How much a limb that is e times as long is preferred, in units of quality.
inline constexpr float length_weight = 1.5F;

/// The likeliest twins, the best first. `root` is Part::UpperArm or Part::UpperLeg.
std::vector<LimbPair> limb_pairs(const Survey& survey, Part root);

/// The part at this place of a limb.
inline Part part_along(Part root, int place) {
    return static_cast<Part>(static_cast<int>(root) + place);
}

} // namespace rigscope::retarget
