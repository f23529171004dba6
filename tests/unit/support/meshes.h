#pragma once

#include "model/model.h"

// Small valid models with meshes, built in code.
namespace rigscope {

/// A triangle for each three corners, each corner a point of its own.
Mesh mesh_of(const std::string& name, const std::vector<glm::vec3>& corners);
/// Hangs the mesh on a bone with the first material, adding one if there is none, and updates the rest bounds.
void place_mesh(Model& model, Mesh mesh, int bone);
/// Binds a placed mesh at rest, with every bone as a joint. `influences` has a list for each point.
void bind_skin(Model& model, int placement, const std::vector<std::vector<Influence>>& influences);
/// Adds the mesh's only morph, which moves its first point.
void add_morph(Model& model, int mesh, const std::string& name, const glm::vec3& move);
/// Gives the first material a 2x2 map, and returns its texture.
Texture& add_map(Model& model, MapKind kind, const std::string& name);
Track turning_track(int bone, const glm::vec3& axis, float degrees, double seconds);

/// Bones "base", "arm" and "hand", a metre apart up y. The mesh "plate" on the base is rigid and has a colour map. The
/// mesh "sleeve" on the arm is skinned to all three, and has the morph "bulge". The clip "Bend" takes a second to turn
/// the arm by 90° about z and to bring in the morph.
Model arm_model();

} // namespace rigscope
