#pragma once

#include "scene/instance.h"

namespace rigscope {

enum class Syntax : uint8_t { Glm, Xna, Json };

/// A matrix to paste into code. XNA's rows are glm's columns, so the numbers run in the same order.
std::string matrix_text(const glm::mat4& matrix, Syntax syntax);

/// The bone as `pose --json` gives it. Indices are counted from `first_bone`.
std::string bone_json(const Instance& instance, const Pose& pose, int bone, int first_bone = 0,
                      int instance_index = none);

} // namespace rigscope
