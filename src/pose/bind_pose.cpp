#include "pose/bind_pose.h"

#include <optional>
#include <utility>

namespace rigscope {

LocalPose bind_pose(const Model& model) {
    Pose pose = rest_pose(model);
    std::vector<std::optional<glm::mat4>> bound(model.bones.size());
    for (const Placement& placement : model.placements) {
        const glm::mat4 mesh_to_world = pose.world.bone_to_world[placement.bone] * placement.mesh_to_bone;
        for (const Joint& joint : model.meshes[placement.mesh].skin.joints) {
            if (!bound[joint.bone])
                bound[joint.bone] = mesh_to_world * inverse_or_identity(joint.mesh_to_bone);
        }
    }
    std::vector<glm::mat4>& world = pose.world.bone_to_world;
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        const glm::mat4 above = model.bones[bone].parent == none ? glm::mat4(1) : world[model.bones[bone].parent];
        BoneTransform& local = pose.local.bones[bone];
        if (bound[bone]) {
            const BoneTransform rest = std::exchange(local, decompose(inverse_or_identity(above) * *bound[bone]));
            local.origin = rest.origin;
            local.translation -= local.rotation * rest.origin;
            if (model.bones[bone].inheritance != ScaleInheritance::Product) // the product's scale means nothing to it
                local.scale = rest.scale;
        }
        world[bone] = bound[bone].value_or(above * to_matrix(local));
    }
    return std::move(pose.local);
}

} // namespace rigscope
