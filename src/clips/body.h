#pragma once

#include "model/model.h"
#include "pose/pose.h"

// The part of a skeleton that is the figure itself, and not the cameras, lights and targets of the scene around it.
namespace rigscope {

/// The joints and what hangs on them; without joints, all but the cameras, the lights and their targets. If that
/// leaves nothing, it is every bone.
std::vector<int> body_bones(const Skeleton& bones);

/// The model's rest bounds or, if it has no meshes, those of its body's bones.
Bounds body_bounds(const Model& model, const WorldPose& rest);

/// How far above its place at rest the body's lowest bone stays throughout a clip; negative if it dips below.
float measure_rise(const Clip& clip, const Model& model, std::span<const int> body, const WorldPose& rest);

} // namespace rigscope
