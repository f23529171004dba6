#include "pose/world.h"

#include "errors/assert.h"
#include "model/index.h"
#include "pose/vectorized.h"

namespace rigscope {
namespace {

const SpaceEdit* world_edit_of(const BoneEdits& edits, int bone) {
    const auto found = edits.find(bone);
    if (found == edits.end() || found->second.in(Space::World) == SpaceEdit{})
        return nullptr;
    return &found->second.in(Space::World);
}

void apply_world_edit(const SpaceEdit& edit, int bone, WorldPose& world) {
    const glm::mat3 turn = glm::mat3_cast(edit.turn());
    glm::mat4& matrix = world.bone_to_world[bone];
    glm::vec3& pivot = world.pivots[bone];
    const glm::vec3 origin = pivot + edit.move + turn * (glm::vec3(matrix[3]) - pivot);
    matrix = glm::mat4(turn * glm::mat3(matrix));
    matrix[3] = glm::vec4(origin, 1);
    pivot += edit.move;
    if (!world.split_scales.empty())
        world.split_scales[bone].unscaled_axes = turn * world.split_scales[bone].unscaled_axes;
}

bool needs_split_scales(const Skeleton& skeleton) {
    unsigned other_kinds = 0; // without an early exit the loop has no branch to wait for
#pragma GCC unroll 4
    for (const Bone& bone : skeleton)
        other_kinds |= static_cast<unsigned>(bone.inheritance) ^ static_cast<unsigned>(ScaleInheritance::Product);
    return other_kinds != 0;
}

} // namespace

void compute_world(const Skeleton& skeleton, std::span<const BoneTransform> local, const BoneEdits& edits,
                   WorldPose& world) {
    world.bone_to_world.resize(skeleton.size());
    world.pivots.resize(skeleton.size());
    world.split_scales.resize(needs_split_scales(skeleton) ? skeleton.size() : 0);
    update_world(skeleton, local, edits, 0, static_cast<int>(skeleton.size()), world);
}

void update_world(const Skeleton& skeleton, std::span<const BoneTransform> local, const BoneEdits& edits,
                  int first_bone, int end_bone, WorldPose& world) {
    RIGSCOPE_ASSERT(local.size() == skeleton.size());
    RIGSCOPE_ASSERT(world.bone_to_world.size() == skeleton.size() && world.pivots.size() == skeleton.size());
    RIGSCOPE_ASSERT(world.split_scales.empty() || world.split_scales.size() == skeleton.size());
    RIGSCOPE_ASSERT(0 <= first_bone && first_bone <= end_bone && end_bone <= std::ssize(skeleton));
    // Bones are multiplied in runs that are as long as possible, since that is what makes it quick. A run ends with a
    // bone that has a world edit, which its children must see.
    int run_start = first_bone;
    const auto edits_end = edits.lower_bound(end_bone);
    for (auto entry = edits.lower_bound(first_bone); entry != edits_end; ++entry) {
        const auto& [bone, edit] = *entry;
        if (edit.in(Space::World) == SpaceEdit{})
            continue;
        vectorized::multiply_down(skeleton, local, run_start, bone + 1, world);
        apply_world_edit(edit.in(Space::World), bone, world);
        run_start = bone + 1;
    }
    vectorized::multiply_down(skeleton, local, run_start, end_bone, world);
}

glm::mat4 bone_to_parent(const Skeleton& skeleton, const Pose& pose, const BoneEdits& edits, int bone) {
    RIGSCOPE_ASSERT(is_index_of(bone, skeleton));
    RIGSCOPE_ASSERT(pose.local.bones.size() == skeleton.size() && pose.world.bone_to_world.size() == skeleton.size());
    const int parent = skeleton[bone].parent;
    const glm::mat4& parent_to_world = parent == none ? pose.world.model_to_world : pose.world.bone_to_world[parent];
    const glm::mat4 own = to_matrix(pose.local.bones[bone]);
    if (skeleton[bone].inheritance == ScaleInheritance::Product && world_edit_of(edits, bone) == nullptr)
        return own;
    const glm::mat4 solved(glm::inverse(glm::dmat4(parent_to_world)) * glm::dmat4(pose.world.bone_to_world[bone]));
    return is_finite(solved) ? solved : own;
}

} // namespace rigscope
