#include "scene/scene.h"

#include "clips/body.h"
#include "os/path.h"
#include "pose/deform.h"
#include "scene/moved_vertices.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

void match_axes_and_units(const Scene& scene, Instance& instance) {
    const Source& own = instance.model->source;
    instance.setup.placement = {
        .rotation = glm::quat_cast(upright_axes(scene.camera.up) * glm::transpose(upright_axes(own.up))),
        .scale = glm::vec3(static_cast<float>(own.meters_per_unit / meters_per_unit(scene)))};
}

} // namespace

Instance& add_instance(Scene& scene, Instance instance) {
    if (scene.instances.empty()) {
        scene.camera.up = instance.model->source.up;
        scene.kept_meters_per_unit.reset();
        instance.setup.placement = {};
    } else {
        match_axes_and_units(scene, instance);
        stand_beside_others(scene, instance);
    }
    scene.active = static_cast<int>(scene.instances.size());
    scene.selected_bone = none;
    return scene.instances.emplace_back(std::move(instance));
}

void stand_beside_others(const Scene& scene, Instance& instance) {
    const Bounds others = rest_bounds(scene);
    const Bounds added = placed_rest_bounds(instance);
    const glm::vec3 right = upright_axes(scene.camera.up)[0];
    const float widths = glm::dot(others.high - others.low + added.high - added.low, glm::abs(right));
    const float gap = 0.1F * added.diagonal();
    instance.setup.placement.translation +=
        right * (glm::dot(others.center() - added.center(), right) + widths / 2 + gap);
}

double meters_per_unit(const Scene& scene) {
    return scene.kept_meters_per_unit.value_or(scene.instances[0].model->source.meters_per_unit);
}

glm::vec3 target_position(const Scene& scene, int target, double time_seconds) {
    const Target& data = scene.targets[target];
    const double angle = glm::two_pi<double>() * time_seconds / data.period_seconds;
    return data.position +
           upright_axes(scene.camera.up) * glm::vec3(std::sin(angle), 0, std::cos(angle)) * data.circle_radius;
}

int attachment_depth(const Scene& scene, int instance) {
    int depth = -1;
    for (; instance != none && depth <= std::ssize(scene.instances);
         instance = scene.instances[instance].setup.attachment.instance)
        ++depth;
    return depth;
}

std::set<std::filesystem::path> parts_in_other_files(const Model& model) {
    std::set<std::filesystem::path> files;
    for (const Texture& texture : model.textures)
        files.insert(os::path_from_utf8(texture.path));
    for (const std::string& file : model.source.other_files)
        files.insert(os::path_from_utf8(file));
    files.erase("");
    return files;
}

std::set<std::filesystem::path> files_behind(const Scene& scene) {
    std::set<std::filesystem::path> files;
    std::set<SharedLibrary> seen;
    for (const Instance& instance : scene.instances) {
        if (!seen.insert(instance.library).second)
            continue;
        files.insert({instance.file.path, instance.library->sources.takes.path});
        files.merge(parts_in_other_files(*instance.model));
        for (const BorrowedFile& file : instance.library->sources.borrowed)
            files.insert(file.path);
    }
    if (scene.terrain)
        files.insert({scene.terrain->settings().heightmap, scene.terrain->settings().base_texture,
                      scene.terrain->settings().detail_texture});
    files.insert(scene.environment_file);
    files.erase("");
    return files;
}

Bounds placed_rest_bounds(const Instance& instance) {
    return transformed(instance.model->rest_bounds, placement_matrix(instance));
}

Bounds rest_bounds(const Scene& scene) {
    Bounds bounds;
    for (const Instance& instance : scene.instances) {
        if (instance.setup.attachment.instance == none)
            bounds.include(placed_rest_bounds(instance));
    }
    return bounds;
}

float standing_height(const Bounds& bounds, UpAxis up) {
    const float lowest =
        bounds.empty() ? 0 : std::min(glm::dot(bounds.low, direction_of(up)), glm::dot(bounds.high, direction_of(up)));
    return lowest > -0.02F * bounds.diagonal() && lowest < 0.25F * bounds.diagonal() ? 0 : lowest;
}

void follow(Scene& scene, std::span<const Pose> poses) {
    const auto [instance, bone] = scene.followed;
    if (instance == none)
        return;
    const WorldPose& world = poses[instance].world;
    scene.camera.target =
        bone != none ? world.pivots[bone]
                     : transform_point(world.model_to_world, scene.instances[instance].model->rest_bounds.center());
}

std::vector<glm::vec3> framed_points(const Scene& scene, std::span<const Pose> poses) {
    constexpr size_t few_instances = 16; // more are framed by their boxes
    std::vector<glm::vec3> points;
    for (size_t i = 0; i < scene.instances.size(); ++i) {
        const Model& model = *scene.instances[i].model;
        if (scene.instances.size() > few_instances) {
            const Bounds& bounds = scene.instances[i].library->body_bounds;
            for (unsigned corner = 0; corner < 8; ++corner)
                points.push_back(transform_point(poses[i].world.model_to_world, bounds.corner(corner)));
        } else if (model.placements.empty()) {
            for (const int bone : body_bones(model.bones))
                points.push_back(poses[i].world.pivots[bone]);
        } else {
            std::ranges::copy(outline_points(model, poses[i]), std::back_inserter(points));
        }
    }
    return points;
}

void frame_everything(Scene& scene, std::span<const Pose> poses, float aspect) {
    scene.camera.frame(framed_points(scene, poses), aspect);
    scene.camera_is_set = true;
}

void frame_selection(Scene& scene, std::span<const Pose> poses, float aspect) {
    const Instance* instance = scene.active_instance();
    if (instance == nullptr || scene.selected_bone == none) {
        frame_everything(scene, poses, aspect);
        return;
    }
    const float size = placed_rest_bounds(*instance).diagonal();
    const Pose& pose = poses[scene.active];
    std::vector<glm::vec3> points = vertices_moved_by(*instance->model, pose, scene.selected_bone);
    points.insert(points.end(), pose.world.pivots.begin() + scene.selected_bone,
                  pose.world.pivots.begin() + instance->model->bones[scene.selected_bone].subtree_end);
    scene.camera.frame(points, aspect, size > 0 ? size / 10 : 1);
}

} // namespace rigscope
