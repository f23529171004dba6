#pragma once

#include "model/model.h"

#include <array>

// Which bones move which vertices. Counts are of authored points, however many seams split them.
namespace rigscope {

struct BoneWeight {
    int bone = none;
    float weight = 0;
};

/// Strongest first, summing to 1. A vertex without weights belongs to the bone that places its mesh.
std::vector<BoneWeight> weights_of_vertex(const Model& model, const Placement& placement, uint32_t vertex);

/// "62%", with decimals where it would otherwise read as nothing or as all.
std::string percent_text(float weight);

/// The names of the bones that place the meshes, by which `pose --vertices` lists them too.
std::vector<std::string> placement_names(const Model& model);

/// "Vertex 12 of body".
std::string title_of_vertex(const Model& model, int placement, uint32_t vertex);
/// "Vertex 12 of body: shin_l 62%, thigh_l 38%".
std::string describe_vertex(const Model& model, int placement, uint32_t vertex);

struct BoneShare {
    size_t points = 0;
    float largest_weight = 0;
};

/// How much of the placed meshes a bone moves by its own weights.
BoneShare share_of_bone(const Model& model, int bone);

/// How many points have no weight, one, two, three, four, and more.
std::array<size_t, 6> count_influences(const Model& model);

} // namespace rigscope
