#pragma once

#include "scene/instance.h"

namespace rigscope {

/// Turns what a gizmo does in the world into the equal local edit, which stays with the parent.
/// It keeps the bone as it was when the drag began, so each call gives the whole edit.
class WorldEditor {
public:
    WorldEditor(const Instance& instance, const Pose& pose, int bone, double time_seconds);
    /// For a whole instance, whose placement takes the edit as a bone's transform would.
    WorldEditor(const BoneTransform& placement, const glm::mat4& model_to_world);

    const BoneEdit& original() const { return edit_; }
    const glm::vec3& pivot() const { return pivot_; }
    /// As unit directions in the world.
    glm::mat3 axes_of(Space space) const;

    BoneEdit turned(const glm::vec3& world_axis, float angle_degrees) const;
    BoneEdit moved(const glm::vec3& world_offset) const;
    /// A bone scales only along its own axes, so each takes its share. A zero direction scales all three.
    BoneEdit scaled(const glm::vec3& world_direction, float factor) const;

private:
    BoneEdit edit_;
    glm::vec3 pivot_;
    glm::mat3 parent_axes_;
    glm::mat3 own_axes_; ///< before the bone's own scale
    glm::quat animated_rotation_ = no_rotation;
};

} // namespace rigscope
