#include "import/finish/hierarchy.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope {
namespace {

void cut_cycles(Draft& draft) {
    std::vector<int> reached_from(draft.bones.size(), none);
    for (int start = 0; start < std::ssize(draft.bones); ++start) {
        int bone = start;
        for (; bone != none && reached_from[bone] == none; bone = draft.bones[bone].parent)
            reached_from[bone] = start;
        if (bone != none && reached_from[bone] == start) {
            draft.bones[bone].parent = none;
            draft.warn("parent-cycle",
                       std::format("bone '{}' is its own ancestor, and was made a root", draft.bones[bone].name), 1,
                       bone);
        }
    }
}

/// The old index of each bone in the new order. No recursion, since a chain may be very deep.
std::vector<int> depth_first_order(const std::vector<Bone>& bones) {
    std::vector<std::vector<int>> children(bones.size());
    std::vector<int> pending;
    for (int bone = static_cast<int>(bones.size()) - 1; bone >= 0; --bone)
        (bones[bone].parent == none ? pending : children[bones[bone].parent]).push_back(bone);
    std::vector<int> order;
    while (!pending.empty()) {
        order.push_back(pending.back());
        pending.pop_back();
        pending.insert(pending.end(), children[order.back()].begin(), children[order.back()].end());
    }
    return order;
}

void renumber(Draft& draft, const std::vector<int>& order) {
    std::vector<int> new_index(order.size());
    Skeleton sorted;
    for (const int old_index : order)
        new_index[old_index] = append(sorted, std::move(draft.bones[old_index]));
    draft.bones = std::move(sorted);

    const auto update = [&](int& bone) { bone = bone == none ? none : new_index[bone]; };
    for (Bone& bone : draft.bones)
        update(bone.parent);
    for (Placement& placement : draft.placements)
        update(placement.bone);
    for (Warning& warning : draft.warnings)
        update(warning.bone);
    for (auto& [role, bone] : draft.humanoid)
        update(bone);
    for (DraftMesh& mesh : draft.meshes) {
        for (DraftCluster& cluster : mesh.clusters)
            update(cluster.joint.bone);
    }
    for (DraftClip& clip : draft.clips) {
        for (DraftTrack& track : clip.tracks) {
            if (track.channel != Channel::MorphWeight)
                update(track.bone_or_morph);
        }
    }
    std::ranges::stable_sort(draft.placements, {}, &Placement::bone);
}

void mark_subtrees(Skeleton& bones) {
    for (int index = static_cast<int>(bones.size()) - 1; index >= 0; --index) {
        Bone& bone = bones[index];
        bone.subtree_end = std::max(bone.subtree_end, index + 1);
        if (bone.parent != none)
            bones[bone.parent].subtree_end = std::max(bones[bone.parent].subtree_end, bone.subtree_end);
    }
}

void reset_bad_transforms(Draft& draft) {
    const auto warn = [&](int bone) {
        draft.warn("not-finite",
                   std::format("a transform of bone '{}' is not a number, and was reset", draft.bones[bone].name), 1,
                   bone);
    };
    for (int bone = 0; bone < std::ssize(draft.bones); ++bone) {
        if (!is_finite(to_matrix(draft.bones[bone].rest))) {
            draft.bones[bone].rest = {};
            warn(bone);
        }
    }
    for (Placement& placement : draft.placements) {
        if (!is_finite(placement.mesh_to_bone)) {
            placement.mesh_to_bone = glm::mat4(1);
            warn(placement.bone);
        }
    }
    for (MorphChannel& morph : draft.morphs)
        morph.default_weight = std::isfinite(morph.default_weight) ? morph.default_weight : 0;
}

} // namespace

void finish_hierarchy(Draft& draft) {
    cut_cycles(draft);
    renumber(draft, depth_first_order(draft.bones));
    mark_subtrees(draft.bones);
    reset_bad_transforms(draft);
}

} // namespace rigscope
