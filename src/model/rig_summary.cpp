#include "model/rig_summary.h"

#include "base/shared_prefix.h"

#include <algorithm>

namespace rigscope {

RigSummary summarize_rig(const Model& model) {
    const Skeleton& bones = model.bones;
    std::vector<uint8_t> idle(bones.size(), model.placements.empty() ? 0 : 1);
    std::vector<bool> is_placed(model.meshes.size());
    for (const Placement& placement : model.placements) {
        idle[placement.bone] = 0;
        if (is_placed[placement.mesh])
            continue;
        is_placed[placement.mesh] = true;
        const Skin& skin = model.meshes[placement.mesh].skin;
        for (const Influence& influence : skin.influences.items) {
            if (influence.weight > 0)
                idle[skin.joints[influence.joint].bone] = 0;
        }
    }
    for (auto bone = std::ssize(bones) - 1; bone >= 0; --bone) {
        if (idle[bone] == 0 && bones[bone].parent != none)
            idle[bones[bone].parent] = 0;
    }
    return {.sides = sides_of(bones),
            .idle = std::move(idle),
            .has_joints = std::ranges::count(bones, BoneKind::Joint, &Bone::kind) > 0,
            .name_prefix = prefix_of_bones(bones)};
}

std::string prefix_of_bones(const Skeleton& bones) {
    std::vector<std::string> names(bones.size());
    std::ranges::transform(bones, names.begin(), &Bone::name);
    return shared_prefix(names);
}

std::string_view short_name(const Bone& bone, const RigSummary& rig) {
    return std::string_view(bone.name).substr(shared_prefix_length(bone.name, rig.name_prefix));
}

} // namespace rigscope
