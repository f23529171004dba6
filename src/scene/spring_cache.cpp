#include "scene/spring_cache.h"

namespace rigscope {

float SpringSurroundings::clearance(const glm::vec3& point) const {
    const float ground_height = terrain ? terrain->height_at(point) : floor.value_or(0);
    return glm::dot(point, up) - ground_height;
}

SpringSurroundings spring_surroundings(const Scene& scene) {
    constexpr double earth_meters_per_second_squared = 9.81;
    const glm::vec3 up = upright_axes(scene.camera.up)[1];
    SpringSurroundings surroundings{
        .up = up, .gravity = -up * static_cast<float>(earth_meters_per_second_squared / meters_per_unit(scene))};
    if (scene.ground == GroundKind::Terrain)
        surroundings.terrain = scene.terrain;
    if (scene.ground == GroundKind::Grid)
        surroundings.floor = standing_height(rest_bounds(scene), scene.camera.up);
    return surroundings;
}

bool SpringCache::has_same_movers(const Scene& scene, int instance) const {
    int next = instance;
    for (const Mover& mover : movers_) {
        // A setup names its carrier, so while the setups are equal the scene's chain is as long as this one.
        const Instance& now = scene.instances[next];
        if (now.library != mover.library || now.setup != mover.setup)
            return false;
        next = now.setup.attachment.instance;
    }
    return true;
}

SpringSimulation& SpringCache::simulation_for(const Scene& scene, int instance,
                                              const SpringSurroundings& surroundings) {
    if (simulation_ && surroundings_ == surroundings && targets_ == scene.targets && has_same_movers(scene, instance))
        return *simulation_;

    surroundings_ = surroundings;
    targets_ = scene.targets;
    movers_.clear();
    for (int next = instance; next != none; next = scene.instances[next].setup.attachment.instance)
        movers_.push_back({scene.instances[next].library, scene.instances[next].setup});
    return simulation_.emplace(*scene.instances[instance].model, scene.instances[instance].setup.drivers);
}

} // namespace rigscope
