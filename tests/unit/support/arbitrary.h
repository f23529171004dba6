#pragma once

#include "model/model.h"
#include "pose/edit.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

// Values for properties. Each call draws a new one, which rapidcheck shrinks when a property fails.
namespace rigscope {

/// From 0 up to, and without, `end`.
int any_index(size_t end);
float any_number(float low, float high);
glm::vec3 any_vector(float reach);
glm::quat any_rotation();
/// With a pivot apart from its origin, and a scale that may be uneven or mirrored.
BoneTransform any_transform();
BoneEdit any_edit();
/// Two to eight bones with every kind of scale inheritance, and two clips that move all of them.
Model any_rig();

} // namespace rigscope
