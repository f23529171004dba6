#pragma once

#include "pose/pose.h"
#include "support/arbitrary.h"

#include <algorithm>

namespace rigscope {

/// Like `any_rig`, with only what writers take: no pivot offsets or shear, and scales that are simply multiplied.
inline Model any_flat_rig() {
    Model model = any_rig();
    for (Bone& bone : model.bones) {
        bone.inheritance = ScaleInheritance::Product;
        bone.rest.origin = bone.rest.shear = glm::vec3(0);
    }
    for (Clip& clip : model.clips)
        std::erase_if(clip.tracks, [](const Track& track) { return track.channel > Channel::Scale; });
    return model;
}

/// The longest column of any bone's world matrix: the size that an error is measured against.
inline float reach_of(const Pose& pose) {
    float reach = 0;
    for (const glm::mat4& matrix : pose.world.bone_to_world) {
        for (int column = 0; column < 4; ++column)
            reach = std::max(reach, glm::length(glm::vec3(matrix[column])));
    }
    return reach;
}

} // namespace rigscope
