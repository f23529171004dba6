#include "support/meshes.h"

#include "pose/deform.h"
#include "support/models.h"

namespace rigscope {

Mesh mesh_of(const std::string& name, const std::vector<glm::vec3>& corners) {
    const auto count = static_cast<uint32_t>(corners.size());
    Mesh mesh{.name = name, .parts = {{0, count, 0}}, .point_count = count};
    for (uint32_t corner = 0; corner < count; ++corner) {
        const glm::vec3* const triangle = &corners[corner - corner % 3];
        const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        mesh.vertices.push_back({.position = corners[corner],
                                 .normal = glm::normalize(normal),
                                 .uv = glm::vec2(corners[corner]) / 4.0F,
                                 .point = corner});
        mesh.indices.push_back(corner);
        mesh.bounds.include(corners[corner]);
    }
    return mesh;
}

void place_mesh(Model& model, Mesh mesh, int bone) {
    if (model.materials.empty())
        model.materials.push_back({.name = "paint", .diffuse = {0.5F, 0.25F, 0.125F}});
    model.placements.push_back({.mesh = static_cast<int>(model.meshes.size()), .bone = bone, .materials = {0}});
    model.meshes.push_back(std::move(mesh));
    model.rest_bounds = bounds_of(outline_points(model, rest_pose(model)));
}

void bind_skin(Model& model, int placement, const std::vector<std::vector<Influence>>& influences) {
    const Placement& placed = model.placements.at(placement);
    const std::vector<glm::mat4> to_world = rest_pose(model).world.bone_to_world;
    Skin skin{.influences = {.starts = {0}}};
    for (int bone = 0; bone < std::ssize(model.bones); ++bone)
        skin.joints.push_back({bone, glm::inverse(to_world[bone]) * to_world[placed.bone] * placed.mesh_to_bone});
    for (const std::vector<Influence>& of_point : influences) {
        skin.influences.items.insert(skin.influences.items.end(), of_point.begin(), of_point.end());
        skin.influences.starts.push_back(static_cast<uint32_t>(skin.influences.items.size()));
    }
    model.meshes[placed.mesh].skin = std::move(skin);
}

void add_morph(Model& model, int mesh, const std::string& name, const glm::vec3& move) {
    Mesh& morphed = model.meshes.at(mesh);
    morphed.morph_targets = {{.channel = static_cast<int>(model.morphs.size()), .reach = glm::length(move)}};
    morphed.morph_deltas = {std::vector<uint32_t>(morphed.point_count + 1, 1), {{.position = move}}};
    morphed.morph_deltas.starts[0] = 0;
    model.morphs.push_back({name, mesh});
}

Texture& add_map(Model& model, MapKind kind, const std::string& name) {
    model.materials.at(0).map(kind).texture = static_cast<int>(model.textures.size());
    const Image image{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 10, 20, 30, 255}};
    return model.textures.emplace_back(Texture{.name = name, .levels = {image}});
}

Track turning_track(int bone, const glm::vec3& axis, float degrees, double seconds) {
    return {.target = bone,
            .channel = Channel::Rotation,
            .times_seconds = {0, seconds},
            .values = {to_track_value(no_rotation), to_track_value(glm::angleAxis(glm::radians(degrees), axis))},
            .key_times_seconds = {0, static_cast<float>(seconds)}};
}

Model arm_model() {
    const BoneTransform above{.translation = {0, 1, 0}};
    Model model =
        model_of({{"base"}, {.name = "arm", .parent = 0, .rest = above}, {.name = "hand", .parent = 1, .rest = above}});
    place_mesh(model, mesh_of("plate", {{0, 0, 0}, {1, 0, 0}, {0, 0.5F, 0}}), 0);
    place_mesh(model, mesh_of("sleeve", {{0, 0, 0}, {1, 1, 0}, {0, 2, 0}}), 1);
    bind_skin(model, 1, {{{0, 1}}, {{1, 0.75F}, {0, 0.25F}}, {{2, 1}}});
    add_morph(model, 1, "bulge", {0, 0, 0.5F});
    add_map(model, MapKind::Diffuse, "paint.png");
    const Track bulging{0, Channel::MorphWeight, {0, 1}, {glm::vec4(0), {1, 0, 0, 0}}};
    model.clips = {{.name = "Bend", .duration_seconds = 1, .tracks = {bulging, turning_track(1, {0, 0, 1}, 90, 1)}}};
    return model;
}

} // namespace rigscope
