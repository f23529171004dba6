#include "scene/named_pose.h"

#include "scene/lookup.h"
#include <algorithm>

namespace rigscope {

void store_pose(Instance& instance, const std::string& name) {
    std::vector<NamedPose>& poses = instance.setup.poses;
    const auto same = std::ranges::find(poses, name, &NamedPose::name);
    (same == poses.end() ? poses.emplace_back() : *same) = {name, instance.setup.edits, instance.setup.morph_weights};
}

void recall_pose(Instance& instance, const NamedPose& pose) {
    instance.setup.edits = pose.edits;
    instance.setup.morph_weights = pose.morph_weights;
}

size_t copy_pose(const NamedPose& pose, const Model& from, Instance& to) {
    NamedPose copy;
    for (const auto& [bone, edit] : pose.edits)
        copy.edits[bone_with_key(to.model->bones, key_of_bone(from.bones, bone))] = edit;
    for (const auto& [morph, weight] : pose.morph_weights)
        copy.morph_weights[index_with_key(morph_names(*to.model), key_of_index(morph_names(from), morph))] = weight;
    copy.edits.erase(none);
    copy.morph_weights.erase(none);
    recall_pose(to, copy);
    store_pose(to, pose.name);
    return pose.edits.size() - copy.edits.size() + pose.morph_weights.size() - copy.morph_weights.size();
}

} // namespace rigscope
