#pragma once

#include "export/gltf/document.h"
#include "pose/pose.h"

namespace rigscope::gltf {

/// The node that holds a placed mesh with morph targets.
struct MorphedNode {
    int node = none;
    const Placement* placement = nullptr;
};

/// The weight of each of a mesh's morph targets. They differ from those of its channels where it has in-betweens.
std::vector<float> target_weights(const Model& flat, const Placement& placement, const Pose& pose);

/// Each bone must be the node with its index. `rest` is the model's rest pose.
void add_animation(Document& document, const Model& flat, const Clip& clip, std::span<const MorphedNode> morphed,
                   Pose rest);

} // namespace rigscope::gltf
