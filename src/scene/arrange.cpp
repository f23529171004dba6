#include "scene/arrange.h"

#include "base/text.h"
#include "scene/timeline.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/constants.hpp>

namespace rigscope {
namespace {

/// "tank.fbx 2", then "tank.fbx 3".
std::string numbered_name(const std::string& name, size_t number) {
    const size_t blank = name.rfind(' ');
    const bool has_number = blank != std::string::npos && parse_number(name.substr(blank + 1));
    return std::format("{} {}", has_number ? name.substr(0, blank) : name, number);
}

void close_gap(int& index, int removed) {
    index = index == removed ? none : index > removed ? index - 1 : index;
}

BoneTransform place_in_world(const Scene& scene, const Instance& instance, const Pose& pose) {
    BoneTransform placement = placement_for(instance, pose.world.model_to_world);
    if (scene.ground == GroundKind::Terrain)
        placement.translation -= upright_axes(scene.camera.up)[1] * scene.terrain->height_at(placement.translation);
    return {placement.translation, placement.rotation, placement.scale};
}

/// How many attachments lead from this instance down to the farthest one that it carries.
int longest_chain_on(const Scene& scene, int carrier) {
    int longest = 0;
    for (int instance = 0; instance < std::ssize(scene.instances); ++instance) {
        int links = 0;
        int above = instance;
        for (; above != none && above != carrier; above = scene.instances[above].setup.attachment.instance)
            ++links;
        if (above == carrier)
            longest = std::max(longest, links);
    }
    return longest;
}

} // namespace

void duplicate_instance(Scene& scene) {
    Instance copy = *scene.active_instance();
    size_t number = scene.instances.size();
    do
        copy.setup.name = numbered_name(copy.setup.name, ++number);
    while (std::ranges::any_of(scene.instances,
                               [&](const Instance& other) { return other.setup.name == copy.setup.name; }));
    if (copy.setup.attachment.instance == none)
        stand_beside_others(scene, copy);
    scene.active = static_cast<int>(scene.instances.size());
    scene.instances.push_back(std::move(copy));
    keep_clips_running(scene);
}

void add_copies(Scene& scene, int count) {
    const Instance original = *scene.active_instance();
    const glm::mat3 upright = upright_axes(scene.camera.up);
    const Bounds bounds = placed_rest_bounds(original);
    const glm::vec3 size = glm::abs((bounds.high - bounds.low) * upright);
    const float gap = bounds.diagonal() > 0 ? 0.25F * bounds.diagonal() : 1;
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const double run_seconds =
        end_seconds(original.setup.program.clip, {0, original.setup.program.timing.speed}, *original.library);
    for (int i = 1; i < count; ++i) {
        InstanceSetup& setup = scene.instances.emplace_back(original).setup;
        setup.name = numbered_name(setup.name, scene.instances.size());
        setup.placement.translation += upright * (glm::vec3(i % columns, 0, -(i / columns)) * (size + gap));
        // Steps of the golden ratio never repeat, and keep neighbours apart.
        const double lead = run_seconds * glm::fract(i * glm::golden_ratio<double>());
        if (setup.program.sequence.empty())
            setup.program.timing = {setup.program.timing.start_seconds - lead, setup.program.timing.speed,
                                    LoopMode::Loop};
    }
}

void remove_instance(Scene& scene, int instance, std::span<const Pose> poses) {
    for (size_t i = 0; i < scene.instances.size(); ++i) {
        InstanceSetup& setup = scene.instances[i].setup;
        if (setup.attachment.instance == instance) {
            setup.placement = place_in_world(scene, scene.instances[i], poses[i]);
            setup.attachment = {};
        }
        close_gap(setup.attachment.instance, instance);
    }
    close_gap(scene.followed.instance, instance);
    if (instance == 0)
        scene.kept_meters_per_unit = meters_per_unit(scene);
    scene.instances.erase(scene.instances.begin() + instance);
    scene.active = std::min(scene.active, static_cast<int>(scene.instances.size()) - 1);
    scene.selected_bone = none;
}

Result<> attach(Scene& scene, int instance, BoneRef carrier, std::span<const Pose> poses) {
    InstanceSetup& setup = scene.instances[instance].setup;
    for (int above = carrier.instance; above != none; above = scene.instances[above].setup.attachment.instance) {
        if (above == instance)
            return fail("{} cannot hang on {}: it would carry itself", setup.name,
                        scene.instances[carrier.instance].setup.name);
    }
    if (carrier.instance != none &&
        attachment_depth(scene, carrier.instance) + 1 + longest_chain_on(scene, instance) > deepest_attachment)
        return fail("{} cannot hang on {}: a chain holds at most {} attachments", setup.name,
                    scene.instances[carrier.instance].setup.name, deepest_attachment);
    setup.orphans.erase("attached_to");
    setup.attachment = carrier.instance == none ? BoneRef{} : carrier;
    setup.placement = place_in_world(scene, scene.instances[instance], poses[instance]);
    if (carrier.instance != none) {
        const glm::vec3 scale =
            glm::abs(setup.placement.scale / decompose(socket_of(poses[carrier.instance], carrier.bone)).scale);
        setup.placement = {.scale = is_finite(scale) ? scale : glm::vec3(1)};
    }
    return {};
}

int add_target(Scene& scene, const glm::vec3& position) {
    scene.targets.push_back({std::format("Target {}", scene.targets.size() + 1), position});
    return static_cast<int>(scene.targets.size()) - 1;
}

void remove_target(Scene& scene, int target) {
    const auto update = [target](auto& list) {
        for (auto& driver : list)
            close_gap(driver.target, target);
        std::erase_if(list, [](const auto& driver) { return driver.target == none; });
    };
    for (Instance& instance : scene.instances) {
        update(instance.setup.drivers.aims);
        update(instance.setup.drivers.look_ats);
        update(instance.setup.drivers.reaches);
        for (Reach& reach : instance.setup.drivers.reaches)
            close_gap(reach.pole, target);
    }
    scene.targets.erase(scene.targets.begin() + target);
}

void choose_ground(Scene& scene, GroundKind kind) {
    scene.ground = kind;
    if (kind != GroundKind::Terrain || scene.terrain)
        return;
    const float size = placed_rest_bounds(*scene.active_instance()).diagonal();
    const float cell = std::exp2(std::round(std::log2(size > 0 ? size / 4 : 1)));
    scene.terrain = std::make_shared<const Terrain>(
        TerrainSettings{.cell_size = cell, .height = 10 * cell, .fog_distance = 80 * cell}, scene.camera.up);
}

void steer(Scene& scene, float lengths, float left_degrees) {
    Instance& instance = *scene.active_instance();
    BoneTransform& placement = instance.setup.placement;
    const glm::vec3 up = upright_axes(scene.camera.up)[1];
    placement.rotation = glm::normalize(glm::angleAxis(glm::radians(left_degrees), up) * placement.rotation);
    const glm::vec3 ahead = placement.rotation * body_axes(*instance.model)[2];
    const float length = instance.model->rest_bounds.diagonal() * std::abs(placement.scale.z);
    placement.translation += normalize_or(ahead - up * glm::dot(ahead, up), glm::vec3(0)) * lengths * length;
    if (scene.ground == GroundKind::Terrain && instance.setup.attachment.instance == none) {
        const Bounds& edges = scene.terrain->model()->meshes[0].bounds;
        placement.translation =
            glm::mix(glm::clamp(placement.translation, edges.low, edges.high), placement.translation, glm::abs(up));
    }
    if (scene.followed.instance == scene.active)
        scene.camera.orbit({left_degrees, 0});
}

} // namespace rigscope
