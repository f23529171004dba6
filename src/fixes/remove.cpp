#include "fixes/remove.h"

#include "fixes/refresh.h"

#include <algorithm>

namespace rigscope {
namespace {

void remove_morphs_of(Model& model, int mesh) {
    std::vector<bool> stays;
    stays.reserve(model.morphs.size());
    for (const MorphChannel& morph : model.morphs)
        stays.push_back(morph.mesh != mesh);
    const std::vector<int> places = places_of_staying(stays);
    keep_only(model.morphs, stays);
    for (Mesh& other : model.meshes) {
        for (MorphTarget& shape : other.morph_targets)
            shape.channel = places[shape.channel];
    }
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks)
            track.target = track.channel == Channel::MorphWeight ? places[track.target] : track.target;
        std::erase_if(clip.tracks, [](const Track& track) { return track.target == none; });
        std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    }
}

void keep_joints_on(Skin& skin, const std::vector<bool>& bone_stays) {
    std::vector<bool> stays;
    stays.reserve(skin.joints.size());
    for (const Joint& joint : skin.joints)
        stays.push_back(bone_stays[joint.bone]);
    const std::vector<int> places = places_of_staying(stays);
    keep_only(skin.joints, stays);
    for (Influence& influence : skin.influences.items)
        influence.joint = static_cast<uint32_t>(places[influence.joint]);
}

} // namespace

Model without_mesh(Model model, int mesh) {
    remove_morphs_of(model, mesh);
    model.meshes.erase(model.meshes.begin() + mesh);
    std::erase_if(model.placements, [&](const Placement& placement) { return placement.mesh == mesh; });
    std::vector<bool> holds_mesh(model.bones.size(), false);
    for (Placement& placement : model.placements) {
        placement.mesh -= placement.mesh > mesh ? 1 : 0;
        holds_mesh[placement.bone] = true;
    }
    for (MorphChannel& morph : model.morphs)
        morph.mesh -= morph.mesh > mesh ? 1 : 0;
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        if (model.bones[bone].kind == BoneKind::Mesh && !holds_mesh[bone])
            model.bones[bone].kind = BoneKind::Empty;
    }
    refresh_bounds(model);
    return model;
}

std::vector<bool> needed_bones(const Model& model, std::vector<bool> wanted) {
    for (const Placement& placement : model.placements)
        wanted[placement.bone] = true;
    for (const Mesh& mesh : model.meshes) {
        for (const Influence& influence : mesh.skin.influences.items)
            wanted[mesh.skin.joints[influence.joint].bone] = true;
    }
    for (const auto& [role, bone] : model.humanoid)
        wanted[bone] = true;
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (model.placements.empty() && track.channel != Channel::MorphWeight)
                wanted[track.target] = true;
        }
    }
    for (size_t bone = model.bones.size(); bone-- > 0;) {
        if (wanted[bone] && model.bones[bone].parent != none)
            wanted[model.bones[bone].parent] = true;
    }
    return wanted;
}

Model with_only_bones(Model model, const std::vector<bool>& stays) {
    for (Mesh& mesh : model.meshes)
        keep_joints_on(mesh.skin, stays);
    renumber_bones(model, places_of_staying(stays));
    keep_only(model.bones, stays);
    close_subtrees(model.bones);
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
