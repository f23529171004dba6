#pragma once

#include "drivers/poser.h"

#include <functional>

namespace rigscope {

/// What the springs of one instance move in.
struct SpringWorld {
    glm::vec3 gravity{0};
    glm::vec3 up{0, 1, 0};
    /// How far a point is above the ground; empty if there is none.
    std::function<float(const glm::vec3&)> clearance;
    /// Poses the instance at a time, through every stage before the springs.
    std::function<void(double time_seconds, Pose&)> pose_at;
};

/// Steps springs at a fixed rate and replays them from checkpoints, so that a time has one result however it is
/// reached. Make a new one whenever anything else that moves the instance has changed.
class SpringSimulation {
public:
    SpringSimulation(const Model& model, const Drivers& drivers);

    /// `pose` is what `world.pose_at` gives for this time.
    void apply(const Model& model, const Drivers& drivers, const SpringWorld& world, double time_seconds, Pose& pose);

private:
    /// A bone, and the point of it that has mass.
    struct Link {
        int bone;
        size_t spring;
        glm::vec3 tip; ///< from its pivot, in its space
    };

    struct Particle {
        glm::vec3 position{0};
        glm::vec3 velocity{0};
    };

    struct State {
        int64_t step = 0;
        std::vector<Particle> particles;
    };

    void restart(const SpringWorld& world, int64_t first_step);
    void advance(const Model& model, const Drivers& drivers, const SpringWorld& world);
    /// Makes `previous_` the state at this step, and `current_` the one after it.
    void surround(int64_t step, const Model& model, const Drivers& drivers, const SpringWorld& world);

    std::vector<Link> links_;        ///< parents first
    std::vector<State> checkpoints_; ///< one for each second that has been simulated, in order
    State previous_;
    State current_;
    Pose scratch_;
};

} // namespace rigscope
