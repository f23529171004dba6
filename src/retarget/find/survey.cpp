#include "retarget/find/survey.h"

#include <algorithm>

namespace rigscope::retarget {

Survey::Survey(const Model& model, std::vector<glm::vec3> positions)
    : bones(model.bones), at(std::move(positions)), stated_axes(upright_axes(model.source.up)), sides(sides_of(bones)),
      children(bones.size()), reach(bones.size(), 0), skinned(skinned_bones(model)), deforms(skinned),
      has_skin(std::find(skinned.begin(), skinned.end(), true) != skinned.end()) {
    for (const Bone& bone : bones)
        hints.push_back(hint_of_name(bone.name));
    for (const Placement& placement : model.placements)
        deforms[placement.bone] = true;
    for (int bone = static_cast<int>(bones.size()) - 1; bone >= 0; --bone) {
        const int above = parent(bone);
        if (above == none || bones[bone].kind == BoneKind::Camera || bones[bone].kind == BoneKind::Light)
            continue;
        deforms[above] = deforms[above] || deforms[bone];
        const float length = distance(bone, above);
        const float scale = parent(above) == none ? 0 : distance(above, parent(above));
        if (!children[bone].empty() || skinned[bone] || hints[bone].parts != 0 || length > 1e-3F * scale)
            children[above].push_back(bone);
        if (!is_prop(bone))
            reach[above] = std::max(reach[above], reach[bone] + length);
    }
    for (std::vector<int>& list : children)
        std::ranges::reverse(list);
}

int common_ancestor(const Skeleton& bones, int a, int b) {
    if (b == none)
        return none;
    while (a != none && !in_subtree(bones, a, b))
        a = bones[a].parent;
    return a;
}

std::vector<int> path_down(const Skeleton& bones, int top, int bottom) {
    std::vector<int> path;
    if (top == none || bottom == none || !in_subtree(bones, top, bottom))
        return path;
    for (int bone = bottom; bone != top; bone = bones[bone].parent)
        path.push_back(bone);
    std::ranges::reverse(path);
    return path;
}

std::vector<bool> skinned_bones(const Model& model) {
    std::vector<uint8_t> skinned(model.bones.size(), 0); // bytes are quicker to set than bits
    for (const Mesh& mesh : model.meshes) {
        for (const Influence& influence : mesh.skin.influences.items) {
            if (influence.weight > 0.1F)
                skinned[mesh.skin.joints[influence.joint].bone] = 1;
        }
    }
    return {skinned.begin(), skinned.end()};
}

} // namespace rigscope::retarget
