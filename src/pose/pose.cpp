#include "pose/pose.h"

#include "errors/assert.h"
#include "model/index.h"
#include "pose/world.h"

#include <algorithm>

namespace rigscope {

void set_to_rest(const Model& model, LocalPose& pose) {
    pose.bones.resize(model.bones.size());
    pose.visible.resize(model.bones.size());
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        pose.bones[bone] = model.bones[bone].rest;
        pose.visible[bone] = model.bones[bone].visible ? 1 : 0;
    }
    pose.morph_weights.resize(model.morphs.size());
    for (size_t morph = 0; morph < model.morphs.size(); ++morph)
        pose.morph_weights[morph] = model.morphs[morph].default_weight;
}

void inherit_visibility(const Skeleton& bones, LocalPose& pose) {
    RIGSCOPE_ASSERT(pose.visible.size() == bones.size());
    for (size_t bone = 0; bone < bones.size(); ++bone) {
        if (bones[bone].inherits_visibility && bones[bone].parent != none)
            pose.visible[bone] &= pose.visible[bones[bone].parent];
    }
}

void show_detail_level(const Skeleton& bones, int level, LocalPose& pose) {
    RIGSCOPE_ASSERT(pose.visible.size() == bones.size());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        if (const DetailLevels& levels = bones[bone].detail_levels; level < levels.first || level > levels.last) {
            std::fill(pose.visible.begin() + bone, pose.visible.begin() + bones[bone].subtree_end, 0);
            bone = bones[bone].subtree_end - 1;
        }
    }
}

glm::mat3 turned_axes(const Pose& pose, int bone) {
    if (!pose.world.split_scales.empty())
        return pose.world.split_scales[bone].unscaled_axes;
    const BoneTransform& local = pose.local.bones[bone];
    const glm::vec3 scale = glm::mix(local.scale, glm::vec3(1), glm::equal(local.scale, glm::vec3(0)));
    return glm::mat3(pose.world.bone_to_world[bone]) *
           glm::inverse(glm::mat3(to_matrix({.scale = scale, .shear = local.shear})));
}

glm::vec3 scale_after_turn(const Pose& pose, int bone) {
    return pose.world.split_scales.empty() ? pose.local.bones[bone].scale : pose.world.split_scales[bone].scale;
}

glm::mat4 socket_of(const Pose& pose, int bone) {
    RIGSCOPE_ASSERT(is_index_of(bone, pose.world.bone_to_world));
    glm::mat4 socket = pose.world.bone_to_world[bone];
    socket[3] = glm::vec4(pose.world.pivots[bone], 1);
    return socket;
}

Pose rest_pose(const Model& model) {
    Pose pose;
    set_to_rest(model, pose.local);
    inherit_visibility(model.bones, pose.local);
    show_detail_level(model.bones, 0, pose.local);
    compute_world(model.bones, pose.local.bones, {}, pose.world);
    pose.concealed.assign(model.bones.size(), 0);
    return pose;
}

} // namespace rigscope
