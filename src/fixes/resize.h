#pragma once

#include "model/model.h"

namespace rigscope {

/// Multiplies every length in the vertices, bind matrices, morphs and keys. No bone's scale changes.
Model resized(Model model, float factor);

/// At rest, along its up axis.
double height_in_meters(const Model& model);

/// The move that puts the middle of its underside, at rest, on the origin.
glm::vec3 move_to_stand(const Model& model);

/// Moves its roots, at rest and in every clip.
Model shifted(Model model, const glm::vec3& move);

} // namespace rigscope
