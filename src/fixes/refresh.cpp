#include "fixes/refresh.h"

#include "pose/deform.h"

#include <algorithm>

namespace rigscope {

void refresh_bounds(Model& model) {
    for (Mesh& mesh : model.meshes) {
        mesh.bounds = {};
        for (const Vertex& vertex : mesh.vertices)
            mesh.bounds.include(vertex.position);
    }
    model.rest_bounds = bounds_of(outline_points(model, rest_pose(model)));
}

void renumber_bones(Model& model, std::span<const int> places) {
    const auto renumber = [&](int& bone) { bone = bone == none ? none : places[bone]; };
    for (Bone& bone : model.bones)
        renumber(bone.parent);
    for (Mesh& mesh : model.meshes) {
        for (Joint& joint : mesh.skin.joints)
            renumber(joint.bone);
    }
    for (Placement& placement : model.placements)
        renumber(placement.bone);
    for (Texture& texture : model.textures)
        renumber(texture.bone);
    for (Warning& warning : model.warnings)
        renumber(warning.bone);
    for (auto& [role, bone] : model.humanoid)
        renumber(bone);
    std::erase_if(model.humanoid, [](const auto& entry) { return entry.second == none; });
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            if (track.channel != Channel::MorphWeight)
                renumber(track.target);
        }
        std::erase_if(clip.tracks, [](const Track& track) { return track.target == none; });
        std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    }
}

void close_subtrees(Skeleton& bones) {
    for (int bone = 0; bone < std::ssize(bones); ++bone)
        bones[bone].subtree_end = bone + 1;
    for (auto bone = bones.rbegin(); bone != bones.rend(); ++bone) {
        if (bone->parent != none)
            bones[bone->parent].subtree_end = std::max(bones[bone->parent].subtree_end, bone->subtree_end);
    }
}

std::vector<int> places_of_staying(const std::vector<bool>& stays) {
    std::vector<int> places(stays.size(), none);
    int next = 0;
    for (size_t i = 0; i < stays.size(); ++i)
        places[i] = stays[i] ? next++ : none;
    return places;
}

} // namespace rigscope
