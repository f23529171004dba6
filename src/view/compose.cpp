#include "view/compose.h"

#include "pose/deform.h"
#include "pose/world.h"
#include "scene/comparison.h"
#include "scene/lookup.h"
#include "scene/staging.h"
#include "view/backdrop.h"
#include "view/bone_shapes.h"
#include "view/driver_marks.h"
#include "view/ghost.h"
#include "view/sketch.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr Color bind_color(226, 120, 236, 215);
constexpr Color overlaid_color(90, 210, 255, 150);
constexpr Color hovered_color(255, 255, 255, 255);
constexpr Color selected_color(255, 158, 54, 255);
/// With more bones than this on show, they are drawn as lines.
constexpr size_t most_shaped_bones = 2000;

Ground ground_under(const Scene& scene, std::span<const Pose> poses) {
    Ground ground{.grid = scene.ground == GroundKind::Grid,
                  .shadow = scene.display.shadow && scene.ground != GroundKind::None,
                  .axes = upright_axes(scene.camera.up)};
    for (size_t i = 0; i < scene.instances.size(); ++i)
        ground.casters.include(rough_bounds(scene.instances[i], poses[i]));
    if (scene.ground == GroundKind::Terrain) {
        ground.terrain = scene.terrain->model();
        ground.fog_distance = scene.camera.orthographic ? 0 : scene.terrain->settings().fog_distance;
    }
    const Bounds rest = rest_bounds(scene);
    const float first_size = scene.instances.empty() ? 0 : placed_rest_bounds(scene.instances[0]).diagonal();
    const float size = first_size > 0 ? first_size : 1;
    const glm::vec3 up = ground.axes[1];
    const float height = grid_height(scene);
    ground.softness = 0.07F * size;
    ground.center = scene.camera.target + up * (height - glm::dot(scene.camera.target, up));
    ground.radius = 2 * std::max(rest.diagonal(), scene.camera.view_height());
    ground.cell_size = std::pow(10.0F, std::round(std::log10(size / 12)));
    return ground;
}

void sketch_skeletons(const Scene& scene, std::span<const Pose> poses, Sketch& sketch) {
    size_t bone_count = 0;
    for (const Instance& instance : scene.instances)
        bone_count += shows_skeleton(scene, instance) ? instance.model->bones.size() : 0;
    const bool is_crowded = bone_count > most_shaped_bones;
    for (int i = 0; i < std::ssize(scene.instances); ++i) {
        const Instance& instance = scene.instances[i];
        if (scene.display.bind_skeleton && i == scene.active) {
            Pose bound = poses[i];
            compute_world(instance.model->bones, instance.library->bind_pose.bones, {}, bound.world);
            sketch_skeleton(instance, bound, scene.display, is_crowded, bind_color, sketch);
        }
        if (shows_skeleton(scene, instance) && how_compared(scene, i) != Compared::Overlaid)
            sketch_skeleton(instance, poses[i], scene.display, is_crowded, std::nullopt, sketch);
    }
}

void list_hidden_maps(const Scene& scene, DrawList& list) {
    list.hidden_maps.clear();
    std::set<const Model*> listed;
    for (const Instance& instance : scene.instances) {
        if (scene.display.hidden_maps.empty() || !listed.insert(instance.model.get()).second)
            continue;
        const std::vector<std::string> names = material_names(*instance.model);
        for (const HiddenMap& map : scene.display.hidden_maps) {
            if (const int material = index_with_key(names, map.material); material != none)
                list.hidden_maps.emplace_back(&instance.model->materials[material], map.kind);
        }
    }
}

void sketch_axes(const Pose& pose, int bone, Sketch& sketch) {
    const glm::vec3& pivot = pose.world.pivots[bone];
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 direction = normalize_or(pose.world.bone_to_world[bone][axis], glm::vec3(0));
        const glm::vec3 tip = pivot + direction * sketch.length_at(pivot, 64);
        sketch.line(pivot, tip, 4.5F, bone_outline_color);
        sketch.line(pivot, tip, 2.5F, axis_colors.at(axis));
        sketch_joint(tip, 3.2F, axis_colors.at(axis), sketch);
    }
}

void sketch_marks(const Scene& scene, std::span<const Pose> poses, const ViewSetup& view, Sketch& sketch) {
    const auto mark = [&](int instance, int bone, Color color, bool axes) {
        if (bone == none)
            return;
        std::vector<BoneShape> shapes;
        add_bone_shapes(scene.instances[instance], poses[instance], scene.display, bone, shapes);
        for (const BoneShape& shape : shapes)
            sketch_bone_shape(shape, color, sketch);
        if (axes)
            sketch_axes(poses[instance], bone, sketch);
        sketch_joint(poses[instance].world.pivots[bone], 4, color, sketch);
    };
    mark(view.hovered.instance, view.hovered.bone, hovered_color, false);
    mark(scene.active, scene.selected_bone, selected_color, view.show_selected_axes);
}

Shading shading_of(SurfaceMode mode) {
    static_assert(static_cast<int>(SurfaceMode::Influences) == static_cast<int>(Shading::Influences));
    return static_cast<Shading>(mode);
}

} // namespace

Bounds rough_bounds(const Instance& instance, const Pose& pose) {
    const Bounds rest = transformed(instance.model->rest_bounds, pose.world.model_to_world);
    Bounds bounds = bounds_of(pose.world.pivots);
    const glm::vec3 reach = glm::max(rest.high - rest.low - (bounds.high - bounds.low), glm::vec3(0));
    if (rest.empty() || bounds.empty())
        return bounds;
    const glm::vec3 center = rest.center();
    if (glm::distance(glm::clamp(center, bounds.low - reach, bounds.high + reach), center) < rest.diagonal())
        bounds.include(rest);
    else
        bounds = {bounds.low - reach, bounds.high + reach};
    return bounds;
}

bool shows_skeleton(const Scene& scene, const Instance& instance) {
    return scene.display.skeleton || scene.display.bind_skeleton || instance.model->placements.empty();
}

void compose(const Scene& scene, std::span<const Pose> poses, const ViewSetup& view, DrawList& list) {
    const Projection projection(scene, view.size);
    list.size = view.size;
    list.world_to_view = projection.world_to_view;
    list.view_to_clip = projection.view_to_clip;
    list.shading = shading_of(scene.display.surface);
    list.environment = scene.environment;
    list.exposure = scene.display.exposure;
    list.wireframe = scene.display.wireframe;
    list.cull_back_faces = scene.display.cull_back_faces;
    list.ground = ground_under(scene, poses);
    list.backdrop = view.show_selection ? backdrop_grid(scene, view.size, view.display_scale) : std::nullopt;
    list.ground.grid &= !list.backdrop;
    list_hidden_maps(scene, list);
    list.items.clear();
    list.ghosts.clear();
    list.overlay.clear();

    Sketch sketch(projection, view.display_scale, list.overlay);
    const bool marks_selection = view.show_selection || scene.display.surface == SurfaceMode::Weights;
    for (int i = 0; i < std::ssize(scene.instances); ++i) {
        const Instance& instance = scene.instances[i];
        if (how_compared(scene, i) == Compared::Overlaid) {
            add_ghost(instance, poses[i], scene.display, overlaid_color, sketch, list);
            continue;
        }
        list.items.push_back({instance.model, &poses[i],
                              marks_selection && i == scene.active ? scene.selected_bone : none,
                              i == view.hovered.instance ? view.hovered.bone : none, variant_of(instance)});
    }
    sketch_skeletons(scene, poses, sketch);
    if (!view.show_selection || scene.instances.empty())
        return;
    sketch_aims(scene, poses[scene.active], sketch);
    sketch_targets(scene, sketch);
    sketch_marks(scene, poses, view, sketch);
}

} // namespace rigscope
