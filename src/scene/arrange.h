#pragma once

#include "errors/result.h"
#include "scene/scene.h"

// Changes to a scene's instances and targets that must keep its indices true.
namespace rigscope {

inline constexpr size_t most_instances = 10'000;
inline constexpr int deepest_attachment = 64;

/// Adds a copy of the active instance beside the others, and makes it the active one.
void duplicate_instance(Scene& scene);
/// Lays the active instance and `count - 1` copies out in a grid, with their clips out of step.
void add_copies(Scene& scene, int count);
/// What hung on it stays where it is. The scene must keep an instance.
void remove_instance(Scene& scene, int instance, std::span<const Pose> poses);

/// Hangs an instance on another's bone, at the bone's pivot and at the size that it has. A `none` instance takes it
/// off, and leaves it where it is. A cycle, or too long a chain, is refused.
Result<> attach(Scene& scene, int instance, BoneRef carrier, std::span<const Pose> poses);

/// Returns its index.
int add_target(Scene& scene, const glm::vec3& position);
/// The drivers that follow it go too.
void remove_target(Scene& scene, int target);

/// A flat one that suits the size of the models, if the scene has none yet.
void choose_ground(Scene& scene, GroundKind kind);

/// Drives the active instance ahead by this many of its lengths, after turning it to its left.
void steer(Scene& scene, float lengths, float left_degrees);

} // namespace rigscope
