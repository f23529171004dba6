#pragma once

#include "pose/pose.h"

#include <span>
#include <vector>

namespace rigscope {

/// A joint's motion from the bind pose, as a matrix and as a dual quaternion with a scale.

struct JointMotion {
    glm::mat4 mesh_to_world{1};
    glm::vec4 real{0, 0, 0, 1};
    glm::vec4 dual{0};
    glm::vec3 scale{1};
};

/// All that moves one placed mesh in one pose. The CPU and the GPU deform from the same numbers.
struct Deformation {
    glm::mat4 mesh_to_world{1}; ///< for points without skin weights
    std::vector<JointMotion> joints;
    std::vector<float> target_weights; ///< for each of the mesh's morph targets
};

/// Reuses the memory that `deformation` holds.
void compute_deformation(const Model& model, const Placement& placement, const Pose& pose, Deformation& deformation);

/// The world position of a vertex, after morphs and skinning.
glm::vec3 deform(const Mesh& mesh, const Deformation& deformation, const Vertex& vertex);

/// The world position of each vertex of a placed mesh.
std::vector<glm::vec3> posed_positions(const Model& model, const Placement& placement, const Pose& pose);

/// The bone with the largest share in a vertex.
int strongest_bone(const Mesh& mesh, const Placement& placement, const Vertex& vertex);

/// Points that outline the posed model: its visible vertices or, if it has none, its pivots.
std::vector<glm::vec3> outline_points(const Model& model, const Pose& pose);

Bounds bounds_of(std::span<const glm::vec3> points);

} // namespace rigscope
