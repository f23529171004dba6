#include "drivers/poser.h"

#include "errors/assert.h"
#include "model/index.h"
#include "pose/world.h"
#include <algorithm>
#include <cmath>
#include <utility>

namespace rigscope {

void Poser::update(int bone) {
    if (const auto limit = limits_.find(bone); limit != limits_.end())
        pose_.local.bones[bone].rotation =
            limited(limit->second, bones_[bone].rest.rotation, pose_.local.bones[bone].rotation);
    update_world(bones_, pose_.local.bones, {}, bone, bones_[bone].subtree_end, pose_.world);
}

void Poser::settle(const BoneEdits& edits) {
    RIGSCOPE_ASSERT(pose_.local.bones.size() == bones_.size());
    RIGSCOPE_ASSERT(has_only_indices_of(limits_, bones_) && has_only_indices_of(edits, bones_));
    for (const auto& [bone, limit] : limits_)
        pose_.local.bones[bone].rotation = limited(limit, bones_[bone].rest.rotation, pose_.local.bones[bone].rotation);
    compute_world(bones_, pose_.local.bones, {}, pose_.world);
    for (const auto& [bone, edit] : edits) {
        const SpaceEdit& world = edit.in(Space::World);
        if (world == SpaceEdit{})
            continue;
        const int parent = bones_[bone].parent;
        const glm::mat4& above = parent == none ? pose_.world.model_to_world : pose_.world.bone_to_world[parent];
        BoneTransform& local = pose_.local.bones[bone];
        local.translation += glm::mat3(inverse_or_identity(above)) * world.move;
        local.rotation *= in_frame(turned_axes(pose_, bone), world.turn());
        update(bone);
    }
}

glm::vec3 Poser::to_frame(int bone, const glm::vec3& world_direction) const {
    const glm::vec3 solved = glm::inverse(glm::dmat3(turned_axes(pose_, bone))) * glm::dvec3(world_direction);
    return is_finite(solved) ? solved : glm::vec3(0);
}

float Poser::turn(int bone, const glm::vec3& axis, float radians) {
    if (radians == 0 || !std::isfinite(radians) || !is_finite(axis))
        return 0;
    glm::quat& rotation = pose_.local.bones[bone].rotation;
    const glm::quat before = std::exchange(rotation, glm::normalize(rotation * glm::angleAxis(radians, axis)));
    update(bone);
    const glm::quat made = glm::conjugate(before) * rotation;
    return std::remainder(2 * std::atan2(glm::dot(glm::vec3(made.x, made.y, made.z), axis), made.w),
                          glm::two_pi<float>());
}

void Poser::point(int bone, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = normalize_or(to_frame(bone, from), glm::vec3(0));
    const glm::vec3 b = normalize_or(to_frame(bone, to), glm::vec3(0));
    const glm::vec3 across = glm::cross(a, b);
    const bool opposed = glm::length(across) < 1e-5F && glm::dot(a, b) < 0;
    turn(bone, normalize_or(opposed ? glm::cross(a, {0.27F, 0.8F, 0.53F}) : across, {1, 0, 0}),
         std::atan2(glm::length(across), glm::dot(a, b) + 0.0F));
}

void Poser::carry(int bone, int carrier, const glm::quat& turn) {
    const glm::mat3 axes = turned_axes(pose_, carrier);
    const glm::vec3 arm = pivot(bone) - pivot(carrier);
    const int parent = bones_[bone].parent;
    const glm::mat4& above = parent == none ? pose_.world.model_to_world : pose_.world.bone_to_world[parent];
    BoneTransform& local = pose_.local.bones[bone];
    local.translation += glm::mat3(inverse_or_identity(above)) * (axes * (turn * to_frame(carrier, arm)) - arm);
    const glm::mat3 own_axes = glm::mat3(inverse_or_identity(glm::mat4(axes))) * turned_axes(pose_, bone);
    local.rotation = glm::normalize(local.rotation * in_frame(own_axes, turn));
    update(bone);
}

float signed_angle(const glm::vec3& from, const glm::vec3& to, const glm::vec3& axis) {
    const glm::vec3 a = glm::cross(axis, normalize_or(from, axis));
    const glm::vec3 b = glm::cross(axis, normalize_or(to, axis));
    return std::min(glm::length(a), glm::length(b)) < 1e-5F
               ? 0
               : std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b));
}

} // namespace rigscope
