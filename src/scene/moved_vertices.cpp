#include "scene/moved_vertices.h"

#include "pose/deform.h"

namespace rigscope {

std::vector<glm::vec3> vertices_moved_by(const Model& model, const Pose& pose, int root) {
    std::vector<glm::vec3> points;
    Deformation deformation;
    for (const Placement& placement : model.placements) {
        if (pose.local.visible[placement.bone] == 0)
            continue;
        const Mesh& mesh = model.meshes[placement.mesh];
        compute_deformation(model, placement, pose, deformation);
        for (const Vertex& vertex : mesh.vertices) {
            if (in_subtree(model.bones, root, placement.bone) ||
                in_subtree(model.bones, root, strongest_bone(mesh, placement, vertex)))
                points.push_back(deform(mesh, deformation, vertex));
        }
    }
    return points;
}

} // namespace rigscope
