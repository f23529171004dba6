#include "scene/drive.h"

#include "base/text.h"
#include "pose/deform.h"
#include <algorithm>

namespace rigscope {
namespace {

int first_named(const Skeleton& bones, int first, int end, std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        for (int bone = first; bone < end; ++bone) {
            if (contains_ignoring_case(bones[bone].name, word))
                return bone;
        }
    }
    return none;
}

/// 1 for a name such as LeftArm, L_Arm or arm.l, and -1 for one on the right.
float side_of(std::string_view name) {
    const std::string lower = to_lower(name);
    const std::vector<std::string_view> words = split(lower, " _.-:");
    const auto says = [&](const char* word, const char* letter) {
        return lower.contains(word) || std::ranges::count(words, letter) > 0;
    };
    return (says("left", "l") ? 1.0F : 0.0F) - (says("right", "r") ? 1.0F : 0.0F);
}

} // namespace

glm::mat3 body_axes(const Model& model) {
    const Pose rest = rest_pose(model);
    const glm::mat3 upright = upright_axes(model.source.up);
    glm::vec3 left(0); // along the upright axes
    for (size_t bone = 0; bone < model.bones.size(); ++bone)
        left += side_of(model.bones[bone].name) * ((rest.world.pivots[bone] - model.rest_bounds.center()) * upright);
    const int axis = std::abs(left.z) > 2 * std::abs(left.x) ? 2 : 0;
    if (!(std::abs(left[axis]) > 0.1F * model.rest_bounds.diagonal()))
        return upright;
    const glm::vec3 side = upright[axis] * glm::sign(left[axis]);
    return {side, upright[1], glm::cross(side, upright[1])};
}

glm::vec3 heading_of(const Model& model, int bone) {
    const Pose rest = rest_pose(model);
    Bounds carried;
    for (int below = bone + 1; below < model.bones[bone].subtree_end; ++below)
        carried.include(rest.world.pivots[below]);
    for (const Placement& placement : model.placements) {
        if (in_subtree(model.bones, bone, placement.bone) && model.meshes[placement.mesh].skin.joints.empty())
            carried.include(bounds_of(posed_positions(model, placement, rest)));
    }
    const glm::mat3 upright = upright_axes(model.source.up);
    glm::vec3 reach = carried.empty() ? glm::vec3(0) : carried.center() - rest.world.pivots[bone];
    reach -= upright[1] * glm::dot(reach, upright[1]);
    return glm::length(reach) > 0.15F * carried.diagonal() ? normalize_or(reach, upright[2]) : upright[2];
}

float front_yaw_degrees(const Model& model) {
    const Pose rest = rest_pose(model);
    const glm::mat3 upright = upright_axes(model.source.up);
    glm::vec3 toes(0);
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        if (const int parent = model.bones[bone].parent;
            parent != none && contains_ignoring_case(model.bones[bone].name, "toe"))
            toes += (rest.world.pivots[bone] - rest.world.pivots[parent]) * upright;
    }
    const bool toes_tell = glm::length(glm::vec2(toes.x, toes.z)) > 0.5F * std::abs(toes.y);
    const glm::vec3 front = toes_tell ? toes : body_axes(model)[2] * upright;
    if (std::abs(front.x) > 2 * std::abs(front.z))
        return front.x > 0 ? 90 : -90;
    return front.z < 0 ? 180 : 0;
}

DriveBinding binding_about(const Pose& pose, int bone, const glm::vec3& wanted) {
    // A local turn acts before the bone's own scale, and a mirror above it reverses its sense.
    const glm::mat3 axes = turned_axes(pose, bone);
    DriveBinding binding{bone};
    float best = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float alignment = glm::dot(normalize_or(axes[axis], glm::vec3(0)), wanted);
        if (std::abs(alignment) > best) {
            best = std::abs(alignment);
            binding = {bone, axis, (alignment < 0) != (glm::determinant(glm::dmat3(axes)) < 0)};
        }
    }
    return binding;
}

DriveBinding natural_binding(const Model& model, int bone, KeyPair keys) {
    const glm::vec3 up = upright_axes(model.source.up)[1];
    return binding_about(rest_pose(model), bone,
                         keys == KeyPair::LeftRight ? up : glm::cross(heading_of(model, bone), up));
}

std::array<DriveBinding, 2> default_bindings(const Model& model) {
    const auto count = static_cast<int>(model.bones.size());
    const std::initializer_list<std::string_view> cannon_words{"canon", "cannon", "barrel", "gun"};
    const int turret = first_named(model.bones, 0, count, {"turret"});
    int cannon =
        turret == none ? none : first_named(model.bones, turret + 1, model.bones[turret].subtree_end, cannon_words);
    if (cannon == none)
        cannon = first_named(model.bones, 0, count, cannon_words);
    return {turret == none ? DriveBinding{} : natural_binding(model, turret, KeyPair::LeftRight),
            cannon == none ? DriveBinding{} : natural_binding(model, cannon, KeyPair::UpDown)};
}

} // namespace rigscope
