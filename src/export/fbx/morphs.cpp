#include "export/fbx/geometry.h"

namespace rigscope::fbx_output {
namespace {

struct Shape {
    std::vector<int32_t> points;
    std::vector<double> positions;
    std::vector<double> normals;
};

/// One for each of the mesh's morph targets.
std::vector<Shape> shapes_of(const Geometry& geometry) {
    std::vector<Shape> shapes(geometry.mesh.morph_targets.size());
    glm::mat3 normal_matrix = geometry.normal_matrix();
    normal_matrix /= static_cast<float>(std::cbrt(std::abs(glm::determinant(glm::dmat3(normal_matrix)))));
    for (int32_t i = 0; i < std::ssize(geometry.points); ++i) {
        for (const MorphDelta& delta : geometry.mesh.morph_deltas.of(geometry.points[i])) {
            Shape& shape = shapes[delta.target];
            shape.points.push_back(i);
            append_components(shape.positions, glm::mat3(geometry.baked) * delta.position);
            append_components(shape.normals, normal_matrix * delta.normal);
        }
    }
    for (Shape& shape : shapes) {
        if (shape.points.empty()) // readers drop, or refuse, a shape without points
            shape = {{0}, {0, 0, 0}, {0, 0, 0}};
    }
    return shapes;
}

} // namespace

void add_morphs(File& file, const Geometry& geometry) {
    const std::vector<MorphTarget>& targets = geometry.mesh.morph_targets;
    if (targets.empty())
        return;
    const Object deformer = file.add_object("Deformer", geometry.mesh.name, "Deformer", "BlendShape");
    deformer.record.add("Version", {100});
    file.connect(deformer.id, geometry.id);

    const std::vector<Shape> shapes = shapes_of(geometry);
    for (size_t next = 0; next < targets.size();) {
        const int index = targets[next].channel;
        const MorphChannel& morph = file.model.morphs[index];
        const Object channel = file.add_object("Deformer", morph.name, "SubDeformer", "BlendShapeChannel");
        file.connect(channel.id, deformer.id);
        file.morph_channels[index].push_back(channel.id);

        std::vector<double> full_percents;
        for (; next < targets.size() && targets[next].channel == index; ++next) {
            const bool is_last = next + 1 == targets.size() || targets[next + 1].channel != index;
            full_percents.push_back(100.0 * targets[next].full_at);
            const std::string name = is_last ? morph.name : std::format("{}_{}", morph.name, full_percents.size());
            const Object shape = file.add_object("Geometry", name, "Geometry", "Shape");
            shape.record.add("Version", {100});
            shape.record.add("Indexes", {shapes[next].points});
            shape.record.add("Vertices", {shapes[next].positions});
            shape.record.add("Normals", {shapes[next].normals});
            file.connect(shape.id, channel.id);
        }
        channel.record.add("Version", {100});
        channel.record.add("Properties70").add_animatable("DeformPercent", "Number", 100.0 * morph.default_weight);
        channel.record.add("DeformPercent", {100.0 * morph.default_weight});
        channel.record.add("FullWeights", {full_percents});
    }
}

} // namespace rigscope::fbx_output
