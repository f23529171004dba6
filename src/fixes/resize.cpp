#include "fixes/resize.h"

#include "fixes/refresh.h"

namespace rigscope {
namespace {

void resize_move(glm::mat4& matrix, float factor) {
    matrix[3] = {glm::vec3(matrix[3]) * factor, 1};
}

void resize_mesh(Mesh& mesh, float factor) {
    for (Vertex& vertex : mesh.vertices)
        vertex.position *= factor;
    for (Joint& joint : mesh.skin.joints)
        resize_move(joint.mesh_to_bone, factor);
    for (MorphTarget& shape : mesh.morph_targets)
        shape.reach *= factor;
    for (MorphDelta& delta : mesh.morph_deltas.items) {
        delta.position *= factor;
        float& reach = mesh.morph_targets[delta.target].reach;
        reach = std::max(reach, glm::length(delta.position));
    }
}

} // namespace

Model resized(Model model, float factor) {
    for (Bone& bone : model.bones) {
        bone.rest.translation *= factor;
        bone.rest.origin *= factor;
    }
    for (Mesh& mesh : model.meshes)
        resize_mesh(mesh, factor);
    for (Placement& placement : model.placements)
        resize_move(placement.mesh_to_bone, factor);
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            if (track.channel != Channel::Translation && track.channel != Channel::Origin)
                continue;
            for (glm::vec4& value : track.values)
                value *= factor;
        }
    }
    refresh_bounds(model);
    return model;
}

double height_in_meters(const Model& model) {
    const Bounds& bounds = model.rest_bounds;
    const int axis = static_cast<int>(model.source.up) % 3;
    return bounds.empty() ? 0 : (double{bounds.high[axis]} - bounds.low[axis]) * model.source.meters_per_unit;
}

glm::vec3 move_to_stand(const Model& model) {
    const Bounds& bounds = model.rest_bounds;
    const int axis = static_cast<int>(model.source.up) % 3;
    glm::vec3 sole = bounds.center();
    if (!bounds.empty())
        sole[axis] = model.source.up < UpAxis::MinusX ? bounds.low[axis] : bounds.high[axis];
    return -sole;
}

Model shifted(Model model, const glm::vec3& move) {
    for (Bone& bone : model.bones) {
        if (bone.parent == none)
            bone.rest.translation += move;
    }
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            if (track.channel != Channel::Translation || model.bones[track.target].parent != none)
                continue;
            for (glm::vec4& value : track.values)
                value += glm::vec4(move, 0);
        }
    }
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
