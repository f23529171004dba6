#include "scene/world_edit.h"

#include "scene/evaluate.h"

namespace rigscope {
namespace {

glm::vec3 solve(const glm::mat3& axes, const glm::vec3& world_vector) {
    return glm::mat3(inverse_or_identity(glm::mat4(axes))) * world_vector;
}

glm::mat3 axes_above(const Skeleton& bones, const WorldPose& world, int bone) {
    return {bones[bone].parent == none ? world.model_to_world : world.bone_to_world[bones[bone].parent]};
}

} // namespace

WorldEditor::WorldEditor(const Instance& instance, const Pose& pose, int bone, double time_seconds)
    : edit_(instance.edit_of(bone)), pivot_(pose.world.pivots[bone]),
      parent_axes_(axes_above(instance.model->bones, pose.world, bone)), own_axes_(turned_axes(pose, bone)) {
    LocalPose animated;
    animate(instance, time_seconds, animated);
    animated_rotation_ = animated.bones[bone].rotation;
}

WorldEditor::WorldEditor(const BoneTransform& placement, const glm::mat4& model_to_world)
    : pivot_(model_to_world[3]), parent_axes_(model_to_world * inverse_or_identity(to_matrix(placement))),
      own_axes_(parent_axes_ * glm::mat3_cast(placement.rotation)), animated_rotation_(placement.rotation) {}

glm::mat3 WorldEditor::axes_of(Space space) const {
    glm::mat3 axes = space == Space::Local ? own_axes_ : space == Space::Parent ? parent_axes_ : glm::mat3(1);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = normalize_or(axes[axis], glm::mat3(1)[axis]);
    return axes;
}

BoneEdit WorldEditor::turned(const glm::vec3& world_axis, float angle_degrees) const {
    const glm::dvec3 axis = normalize_or(solve(own_axes_, world_axis), world_axis);
    const double angle = glm::determinant(glm::dmat3(own_axes_)) < 0 ? -angle_degrees : angle_degrees;
    BoneEdit edit = edit_;
    glm::vec3& degrees = edit.in(Space::Local).turn_degrees;
    const glm::dquat rotation = from_euler_degrees(degrees) * glm::angleAxis(glm::radians(angle), glm::normalize(axis));
    const glm::dvec3 angles = to_euler_degrees(rotation, glm::dvec3(degrees) + axis * angle);
    // Rounded, so that an axis that was not turned reads as 0, and within the sliders' range.
    degrees = glm::round((angles - 360.0 * glm::round(angles / 360.0)) * 1e4) / 1e4 + 0.0;
    return edit;
}

BoneEdit WorldEditor::moved(const glm::vec3& world_offset) const {
    BoneEdit edit = edit_;
    glm::vec3 move = glm::conjugate(animated_rotation_) * solve(parent_axes_, world_offset);
    move *= glm::step(1e-5F * glm::length(move), glm::abs(move));
    edit.in(Space::Local).move += move;
    return edit;
}

BoneEdit WorldEditor::scaled(const glm::vec3& world_direction, float factor) const {
    const glm::vec3 along = normalize_or(solve(own_axes_, world_direction), glm::vec3(1));
    BoneEdit edit = edit_;
    edit.scale *= glm::pow(glm::vec3(factor), glm::round(along * along * 1e4F) / 1e4F);
    return edit;
}

} // namespace rigscope
