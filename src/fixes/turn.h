#pragma once

#include "errors/result.h"
#include "model/model.h"

namespace rigscope {

/// The turn that takes `up` to +y and `front` to +z. It fails if they are parallel.
Result<glm::mat3> upright_turn(SignedAxis up, SignedAxis front);

/// The axis that a direction is nearest to.
SignedAxis nearest_axis(const glm::vec3& direction);

/// For each bone, from its own space to its own space in the turned model. That is the turn itself, so that a bone
/// that had no rotation gains none; but a sheared bone keeps its axes, since its shear has no other spelling.
std::vector<glm::mat3> turn_of_each_bone(const Model& model, const glm::mat3& turn);

/// Bakes an `upright_turn` into the vertices, bind matrices, morphs and keys. The model then says that +y is up.
Model turned(Model model, const glm::mat3& turn);

} // namespace rigscope
