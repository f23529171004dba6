#include "drivers/solvers.h"
#include "errors/assert.h"
#include "model/index.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// The turn about `axis` that brings a line through `point` along `direction` onto the target, all seen along the
/// axis. A target nearer to the axis than the line gets the line's nearest approach.
float angle_to_hit(const glm::vec3& axis, const glm::vec3& point, const glm::vec3& direction, const glm::vec3& target) {
    const glm::vec3 side = normalize_or(glm::cross(axis, direction), glm::vec3(0));
    const float distance = glm::length(glm::cross(axis, target));
    if (!(distance > 1e-5F * glm::length(target)))
        return 0;
    return signed_angle(direction, target, axis) - std::asin(std::clamp(glm::dot(point, side) / distance, -1.0F, 1.0F));
}

/// The pitch bone's axis that is square to the barrel and most nearly level.
glm::vec3 pitch_axis(const Aim& aim, const Poser& poser) {
    const glm::vec3 forward = direction_of(aim.forward) * glm::sign(scale_after_turn(poser.pose(), aim.pitch_bone));
    const glm::vec3 up = poser.to_frame(aim.pitch_bone, turned_axes(poser.pose(), aim.yaw_bone) * direction_of(aim.up));
    const glm::vec3 level = glm::cross(forward, up);
    const int first = (static_cast<int>(aim.forward) + 1) % 3;
    const int second = (first + 1) % 3;
    const int axis = std::abs(level[first]) >= std::abs(level[second]) ? first : second;
    return glm::mat3(1)[axis] * (level[axis] < 0 ? -1.0F : 1.0F);
}

} // namespace

glm::vec2 solve(const Aim& aim, const glm::vec3& target, Poser& poser) {
    RIGSCOPE_ASSERT(fits(aim, poser.bones()));
    const int yaw = aim.yaw_bone;
    const int pitch = aim.pitch_bone;
    const glm::vec3 up = direction_of(aim.up);
    const glm::vec3 hinge = pitch_axis(aim, poser);
    const glm::vec3 scale = scale_after_turn(poser.pose(), pitch);
    const glm::vec3 forward = direction_of(aim.forward) * scale;

    // Pitching sweeps the barrel through a plane. The yaw brings that plane onto the target.
    const glm::mat3 axes = turned_axes(poser.pose(), pitch);
    const glm::vec3 ahead = poser.to_frame(yaw, axes * forward);
    glm::vec3 normal =
        normalize_or(glm::cross(ahead, poser.to_frame(yaw, axes * glm::cross(hinge, forward))), glm::vec3(0));
    const glm::vec3 barrel = poser.to_frame(yaw, poser.pivot(pitch) + axes * (aim.barrel * scale) - poser.pivot(yaw));
    const glm::vec3 goal = poser.to_frame(yaw, target - poser.pivot(yaw));
    // At the target's height the plane is a level line.
    const glm::vec3 level = glm::cross(normal, up) * (glm::dot(glm::cross(normal, up), ahead) < 0 ? -1.0F : 1.0F);
    const float offset = glm::dot(normal, barrel) - glm::dot(normal, up) * glm::dot(goal, up);
    normal -= up * glm::dot(normal, up);
    const glm::vec3 on_line = normal * offset / std::max(glm::dot(normal, normal), 1e-12F);
    const float yawed = poser.turn(yaw, up, angle_to_hit(up, on_line, level, goal));
    if (!in_subtree(poser.bones(), yaw, pitch))
        poser.carry(pitch, yaw, glm::angleAxis(yawed, up));

    const glm::vec3 remaining = poser.to_frame(pitch, target - poser.pivot(pitch));
    return glm::degrees(
        glm::vec2(yawed, poser.turn(pitch, hinge, angle_to_hit(hinge, aim.barrel * scale, forward, remaining))));
}

void solve(const LookAt& look, const glm::vec3& target, Poser& poser) {
    RIGSCOPE_ASSERT(is_index_of(look.bone, poser.bones()));
    const glm::vec3 forward = direction_of(look.forward) * glm::sign(scale_after_turn(poser.pose(), look.bone));
    const glm::vec3 wanted = normalize_or(poser.to_frame(look.bone, target - poser.pivot(look.bone)), forward);
    const glm::vec3 across = glm::cross(forward, wanted);
    const float degrees = glm::degrees(std::atan2(glm::length(across), glm::dot(forward, wanted)));
    const float release = glm::smoothstep(std::max(look.cone_degrees, 110.0F), 180.0F, degrees);
    poser.turn(look.bone, normalize_or(across, forward),
               glm::radians(std::min(degrees, look.cone_degrees)) * (1 - release) * look.weight);
}

bool fits(const Aim& aim, const Skeleton& bones) {
    RIGSCOPE_ASSERT(is_index_of(aim.yaw_bone, bones) && is_index_of(aim.pitch_bone, bones));
    return aim.yaw_bone == aim.pitch_bone || !in_subtree(bones, aim.pitch_bone, aim.yaw_bone);
}

SignedAxis nearest_axis(const Model& model, int bone, const glm::vec3& direction) {
    RIGSCOPE_ASSERT(is_index_of(bone, model.bones));
    const glm::mat4 to_world = rest_pose(model).world.bone_to_world[bone];
    glm::vec3 along(0);
    for (int axis = 0; axis < 3; ++axis)
        along[axis] = glm::dot(normalize_or(to_world[axis], glm::vec3(0)), direction);
    const glm::vec3 size = glm::abs(along);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return static_cast<SignedAxis>(axis + (along[axis] < 0 ? 3 : 0));
}

} // namespace rigscope
