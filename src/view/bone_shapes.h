#pragma once

#include "view/sketch.h"

// A skeleton as it is drawn and picked.
namespace rigscope {

/// From a bone's pivot to a child's or, for the last joint of a chain, a little further along the chain.
struct BoneShape {
    int bone = none;
    glm::vec3 head{0};
    glm::vec3 tail{0};
    /// From the shape's axis to the corner that stands out. It turns with the bone, and so shows its roll. It is zero
    /// for a mere link, such as that from a rig's container to its hips.
    glm::vec3 keel{0};
};

/// Whether a bone is neither hidden nor filtered out.
bool is_bone_drawn(const Instance& instance, const Pose& pose, const Display& display, int bone);

/// Appends those of one bone.
void add_bone_shapes(const Instance& instance, const Pose& pose, const Display& display, int bone,
                     std::vector<BoneShape>& shapes);

Color color_of_side(BodySide side);

inline constexpr Color bone_outline_color(14, 16, 20, 230);

/// A shaded octahedron with a dark outline. The outline is as transparent as `color`.
void sketch_bone_shape(const BoneShape& shape, Color color, Sketch& sketch);

void sketch_joint(const glm::vec3& pivot, float radius, Color color, Sketch& sketch);

/// Far bones first, each in its side's colour unless `tint` is given. If `is_crowded`, they are mere lines.
void sketch_skeleton(const Instance& instance, const Pose& pose, const Display& display, bool is_crowded,
                     const std::optional<Color>& tint, Sketch& sketch);

} // namespace rigscope
