#include "pose/deform.h"

#include "errors/assert.h"
#include "model/index.h"

namespace rigscope {
namespace {

/// Shares a channel's weight between the two of its shapes that surround it. The base mesh counts as a shape at 0,
/// and a weight beyond the outermost shape extrapolates.
void weigh_shapes(std::span<const MorphTarget> shapes, float weight, std::span<float> weights) {
    const auto count = static_cast<int>(shapes.size());
    int base = 0; // the base mesh's place among the shapes
    while (base < count && shapes[base].full_at < 0)
        ++base;
    const auto shape_at = [&](int place) { return place == base ? none : place < base ? place : place - 1; };
    const auto full_at = [&](int place) { return place == base ? 0.0F : shapes[shape_at(place)].full_at; };

    int upper = 1;
    while (upper < count && full_at(upper) < weight)
        ++upper;
    const float span = full_at(upper) - full_at(upper - 1);
    const float fraction = span > 0 ? (weight - full_at(upper - 1)) / span : 0;
    if (upper != base)
        weights[shape_at(upper)] = fraction;
    if (upper - 1 != base)
        weights[shape_at(upper - 1)] = 1 - fraction;
}

void compute_shape_weights(std::span<const MorphTarget> shapes, std::span<const float> channel_weights,
                           std::vector<float>& weights) {
    weights.assign(shapes.size(), 0);
    for (size_t first = 0, end = 0; first < shapes.size(); first = end) {
        while (end < shapes.size() && shapes[end].channel == shapes[first].channel)
            ++end;
        weigh_shapes(shapes.subspan(first, end - first), channel_weights[shapes[first].channel],
                     std::span(weights).subspan(first, end - first));
    }
}

void add_dual_quaternion(JointMotion& motion) {
    const BoneTransform parts = decompose(motion.mesh_to_world);
    motion.real = to_track_value(parts.rotation);
    motion.dual = to_track_value(glm::quat(0, parts.translation) * parts.rotation * 0.5F);
    motion.scale = parts.scale;
}

/// Kavan, Collins, Žára and O'Sullivan, "Geometric Skinning with Approximate Dual Quaternion Blending" (2008).
glm::vec3 skin_with_dual_quaternions(std::span<const Influence> influences, std::span<const JointMotion> joints,
                                     const glm::vec3& position) {
    glm::vec4 real(0);
    glm::vec4 dual(0);
    glm::vec3 scale(0);
    for (const Influence& influence : influences) {
        const JointMotion& joint = joints[influence.joint];
        const bool opposed = glm::dot(joint.real, joints[influences[0].joint].real) < 0;
        real += joint.real * (opposed ? -influence.weight : influence.weight);
        dual += joint.dual * (opposed ? -influence.weight : influence.weight);
        scale += joint.scale * influence.weight;
    }
    const float length = glm::length(real);
    const glm::quat rotation = to_rotation(real / length);
    const glm::quat move = to_rotation(dual / length) * glm::conjugate(rotation) * 2.0F;
    return rotation * (position * scale) + glm::vec3(move.x, move.y, move.z);
}

} // namespace

void compute_deformation(const Model& model, const Placement& placement, const Pose& pose, Deformation& deformation) {
    RIGSCOPE_ASSERT(is_index_of(placement.mesh, model.meshes) && is_index_of(placement.bone, model.bones));
    RIGSCOPE_ASSERT(pose.world.bone_to_world.size() == model.bones.size());
    RIGSCOPE_ASSERT(pose.local.morph_weights.size() == model.morphs.size());
    const Mesh& mesh = model.meshes[placement.mesh];
    deformation.mesh_to_world = pose.world.bone_to_world[placement.bone] * placement.mesh_to_bone;
    deformation.joints.resize(mesh.skin.joints.size());
    for (size_t i = 0; i < mesh.skin.joints.size(); ++i) {
        const Joint& joint = mesh.skin.joints[i];
        deformation.joints[i].mesh_to_world = pose.world.bone_to_world[joint.bone] * joint.mesh_to_bone;
        if (!mesh.skin.dual_quaternion_share.empty())
            add_dual_quaternion(deformation.joints[i]);
    }
    compute_shape_weights(mesh.morph_targets, pose.local.morph_weights, deformation.target_weights);
}

glm::vec3 deform(const Mesh& mesh, const Deformation& deformation, const Vertex& vertex) {
    glm::vec3 position = vertex.position;
    for (const MorphDelta& delta : mesh.morph_deltas.of(vertex.point))
        position += delta.position * deformation.target_weights[delta.target];

    const std::span<const Influence> influences = mesh.skin.influences.of(vertex.point);
    if (influences.empty())
        return transform_point(deformation.mesh_to_world, position);
    glm::vec3 linear(0);
    for (const Influence& influence : influences)
        linear += transform_point(deformation.joints[influence.joint].mesh_to_world, position) * influence.weight;
    const float share = mesh.skin.dual_quaternion_share.empty() ? 0 : mesh.skin.dual_quaternion_share[vertex.point];
    if (share == 0)
        return linear;
    return glm::mix(linear, skin_with_dual_quaternions(influences, deformation.joints, position), share);
}

std::vector<glm::vec3> posed_positions(const Model& model, const Placement& placement, const Pose& pose) {
    const Mesh& mesh = model.meshes[placement.mesh];
    Deformation deformation;
    compute_deformation(model, placement, pose, deformation);
    std::vector<glm::vec3> positions;
    positions.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        positions.push_back(deform(mesh, deformation, vertex));
    return positions;
}

int strongest_bone(const Mesh& mesh, const Placement& placement, const Vertex& vertex) {
    const std::span<const Influence> influences = mesh.skin.influences.of(vertex.point);
    return influences.empty() ? placement.bone : mesh.skin.joints[influences[0].joint].bone;
}

std::vector<glm::vec3> outline_points(const Model& model, const Pose& pose) {
    RIGSCOPE_ASSERT(pose.local.visible.size() == model.bones.size() && pose.concealed.size() == model.bones.size());
    std::vector<glm::vec3> points;
    for (const Placement& placement : model.placements) {
        if (pose.local.visible[placement.bone] == 0)
            continue;
        const std::vector<glm::vec3> positions = posed_positions(model, placement, pose);
        const Mesh& mesh = model.meshes[placement.mesh];
        for (size_t i = 0; i < positions.size(); ++i) {
            if (pose.concealed[strongest_bone(mesh, placement, mesh.vertices[i])] == 0)
                points.push_back(positions[i]);
        }
    }
    return points.empty() ? pose.world.pivots : points;
}

Bounds bounds_of(std::span<const glm::vec3> points) {
    Bounds bounds;
    for (const glm::vec3& point : points) {
        if (is_finite(point))
            bounds.include(point);
    }
    return bounds;
}

} // namespace rigscope
