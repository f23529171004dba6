#pragma once

#include "drivers/springs.h"
#include "scene/scene.h"

#include <optional>

namespace rigscope {

/// What the springs of all instances fall towards and land on.
struct SpringSurroundings {
    glm::vec3 up{0, 1, 0};
    glm::vec3 gravity{0};
    SharedTerrain terrain;      ///< null unless it is the ground
    std::optional<float> floor; ///< the height of the grid, if that is the ground

    bool operator==(const SpringSurroundings&) const = default;
    bool has_ground() const { return terrain != nullptr || floor.has_value(); }
    /// How far a point is above the ground.
    float clearance(const glm::vec3& point) const;
};

SpringSurroundings spring_surroundings(const Scene& scene);

/// Keeps one instance's simulation, with its checkpoints, for as long as all that it was run for stays the same.
class SpringCache {
public:
    SpringSimulation& simulation_for(const Scene& scene, int instance, const SpringSurroundings& surroundings);

private:
    /// What poses an instance. The library stands for its model too.
    struct Mover {
        SharedLibrary library;
        InstanceSetup setup;
    };

    bool has_same_movers(const Scene& scene, int instance) const;

    std::vector<Mover> movers_; ///< the instance, then each that it hangs on
    std::vector<Target> targets_;
    SpringSurroundings surroundings_;
    std::optional<SpringSimulation> simulation_;
};

} // namespace rigscope
