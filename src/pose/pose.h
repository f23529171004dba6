#pragma once

#include "model/model.h"

#include <cstdint>
#include <vector>

namespace rigscope {

/// What clips and edits change: each bone relative to its parent, and the morph weights.
struct LocalPose {
    std::vector<BoneTransform> bones;
    std::vector<uint8_t> visible;
    std::vector<float> morph_weights;

    bool operator==(const LocalPose&) const = default;
};

/// A bone's world matrix with its scale kept apart, for children that do not inherit by the plain product.
struct SplitScale {
    glm::mat3 unscaled_axes{1};
    glm::vec3 scale{1};     ///< the world matrix is `unscaled_axes` times this
    glm::vec3 inherited{1}; ///< the part of `scale` that is not the bone's own

    bool operator==(const SplitScale&) const = default;
};

struct WorldPose {
    glm::mat4 model_to_world{1}; ///< an input: where the instance stands
    std::vector<glm::mat4> bone_to_world;
    std::vector<glm::vec3> pivots;
    std::vector<SplitScale> split_scales; ///< empty unless the skeleton needs them

    bool operator==(const WorldPose&) const = default;
};

/// The buffers of one instance. Posing again reuses their memory.
struct Pose {
    LocalPose local;
    WorldPose world;
    /// For each bone, whether the user has hidden what it moves: its rigid meshes, and its share of any skin.
    std::vector<uint8_t> concealed;
    std::vector<glm::vec2> aim_degrees; ///< the yaw and pitch that each aim driver added

    bool operator==(const Pose&) const = default;
};

void set_to_rest(const Model& model, LocalPose& pose);

/// Hides the bones that inherit visibility from a hidden parent. Call it after the clips.
void inherit_visibility(const Skeleton& bones, LocalPose& pose);

/// Hides the other levels of each LOD group.
void show_detail_level(const Skeleton& bones, int level, LocalPose& pose);

Pose rest_pose(const Model& model);

/// The world axes that a local turn of the bone is about: its own, before its own scale.
glm::mat3 turned_axes(const Pose& pose, int bone);
/// What those axes are multiplied by to give its world matrix.
glm::vec3 scale_after_turn(const Pose& pose, int bone);
/// The bone's world matrix, moved to its pivot.
glm::mat4 socket_of(const Pose& pose, int bone);

} // namespace rigscope
