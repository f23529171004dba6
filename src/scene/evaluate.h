#pragma once

#include "scene/scene.h"
#include "scene/spring_cache.h"

namespace rigscope {

/// Poses scenes. What it remembers of earlier calls only makes springs quick: a pose depends on the scene and the
/// time alone. Posing again reuses the poses' memory.
class Evaluator {
public:
    /// One pose for each instance, at the scene's time.
    void evaluate(const Scene& scene, std::vector<Pose>& poses);
    /// One instance, at any time.
    void evaluate(const Scene& scene, int instance, double time_seconds, Pose& pose);

private:
    void prepare_springs(const Scene& scene);
    /// The last stage. Threads may run it at once for different instances.
    void apply_springs(const Scene& scene, int index, double time_seconds, Pose& pose);

    std::vector<SpringCache> springs_; ///< for each instance
    SpringSurroundings surroundings_;
    std::vector<std::pair<int, int>> attached_; ///< how deep, and which
};

/// For a scene that is posed once.
std::vector<Pose> evaluate(const Scene& scene);

/// The clips, spins and swings: what the user's edits go on top of.
void animate(const Instance& instance, double time_seconds, LocalPose& pose);

} // namespace rigscope
