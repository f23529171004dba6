#pragma once

#include "drivers/poser.h"

#include <optional>

// Each comes as near as it can to a target that it cannot meet, and keeps no state. Its driver must fit the bones.
namespace rigscope {

/// Returns the yaw and the pitch that it added, in degrees. Pitch counts upwards.
glm::vec2 solve(const Aim& aim, const glm::vec3& target, Poser& poser);
/// Past its cone the bone stays at the rim, then eases back so that it faces ahead when the target is right behind.
void solve(const LookAt& look, const glm::vec3& target, Poser& poser);
void solve(const Reach& reach, const glm::vec3& target, const std::optional<glm::vec3>& pole, Poser& poser);

/// The three joints of a limb, each below the last. Further bones may lie between them.
struct TwoBones {
    int upper = none;
    int middle = none;
    int end = none;
};

/// Brings the end to the target as a hand that drags it would: the limb bends in the plane that it is bent in. One that
/// is about straight points its middle joint to `side`, a direction in the world, unless its limit allows only another.
void pull(const TwoBones& limb, const glm::vec3& target, const glm::vec3& side, Poser& poser);

/// Whether the bones are related as the driver needs.
bool fits(const Aim& aim, const Skeleton& bones);
bool fits(const Reach& reach, const Skeleton& bones);

/// The bone's own axis that lies nearest to a direction of the model at rest.
SignedAxis nearest_axis(const Model& model, int bone, const glm::vec3& direction);

} // namespace rigscope
