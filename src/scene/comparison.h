#pragma once

#include "scene/scene.h"

// A comparison is an instance that is marked as `compared`, and the one before it, which is its original.
namespace rigscope {

/// The first instance of a scene has no original, whatever it is marked as.
inline Compared how_compared(const Scene& scene, int instance) {
    return instance == 0 ? Compared::No : scene.instances[instance].setup.compared;
}

/// The first instance that is compared with its original, or `none`.
int compared_instance(const Scene& scene);

/// Where a model stands to be compared with one that has this placement: turned and scaled from its own axes and units
/// to the original's, and in the same spot or to the right of it.
BoneTransform compared_placement(const Model& original, const BoneTransform& placement, const Model& model,
                                 Compared how, UpAxis world_up);

Scene without_comparisons(Scene scene);

} // namespace rigscope
