#pragma once

#include <cstdint>
#include <map>
#include <string>

// What the user decides about fitting one skeleton's clips to another.
namespace rigscope {

enum class RetargetMode : uint8_t {
    Off,      ///< keys are copied to the bones of the same names, whatever their axes
    Auto,     ///< by names if the skeletons are the same, else as humanoids if both are, else by names
    Names,    ///< to the bones of the same names, correcting joint axes that differ
    Humanoid, ///< joint by joint, whatever the names
};

/// Corrections to the joints that were found: from a role's name ("leftHand") to a bone's name or path, or to "" for a
/// joint that the skeleton lacks.
using JointChoices = std::map<std::string, std::string>;

/// How a model takes the clips of other humanoids.
struct BodyFit {
    JointChoices joints;
    float arm_spacing_degrees = 0; ///< away from the body
    bool plants_feet = true;       ///< by two-bone IK

    bool operator==(const BodyFit&) const = default;
};

} // namespace rigscope
