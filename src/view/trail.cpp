#include "view/trail.h"

#include "pose/deform.h"
#include "scene/evaluate.h"
#include "scene/history.h"
#include "scene/timeline.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// The far end of what a bone carries, in its own space.
glm::vec3 tip_of(const Model& model, int bone) {
    glm::vec3 tip(0);
    const auto offer = [&](const glm::vec3& point) { tip = glm::length(point) > glm::length(tip) ? point : tip; };
    for (int child = bone + 1; child < model.bones[bone].subtree_end; child = model.bones[child].subtree_end)
        offer(model.bones[child].rest.translation);
    for (const Placement& placement : model.placements) {
        for (size_t i = 0; placement.bone == bone && i < model.meshes[placement.mesh].vertices.size(); ++i)
            offer(transform_point(placement.mesh_to_bone, model.meshes[placement.mesh].vertices[i].position));
    }
    return tip;
}

} // namespace

std::span<const glm::vec3> Trail::points(const Scene& scene) {
    if (!scene.display.trail || scene.selected_bone == none) {
        traced_ = {};
        return {};
    }
    if (same_work(scene, traced_) && scene.selected_bone == traced_.selected_bone && scene.active == traced_.active &&
        scene.active_instance()->model == traced_.active_instance()->model)
        return points_;

    constexpr double most_samples = 240;
    traced_ = scene;
    const Clip timeline = timeline_of(scene);
    const TimeRange range = played_range(scene.play, timeline);
    const double frames = std::max(std::round((range.last_seconds - range.first_seconds) * timeline.frame_rate), 1.0);
    samples_per_frame_ = std::min(static_cast<int>(most_samples / frames), 4);
    const double steps = samples_per_frame_ > 0 ? frames * samples_per_frame_ : most_samples;

    const Instance& instance = *scene.active_instance();
    const glm::vec3 tip = tip_of(*instance.model, scene.selected_bone);
    std::vector<glm::vec3> tips;
    points_.clear();
    Pose pose;
    Evaluator evaluator;
    for (int step = 0; step <= static_cast<int>(steps); ++step) {
        evaluator.evaluate(scene, scene.active, std::lerp(range.first_seconds, range.last_seconds, step / steps), pose);
        points_.push_back(pose.world.pivots[scene.selected_bone]);
        tips.push_back(transform_point(pose.world.bone_to_world[scene.selected_bone], tip));
    }
    if (bounds_of(points_).diagonal() < 0.02F * bounds_of(tips).diagonal()) // a bone that only turns
        points_ = std::move(tips);
    return points_;
}

void Trail::sketch(const Scene& scene, Sketch& sketch) {
    const std::span<const glm::vec3> path = points(scene);
    sketch.path(path, 3.5F, {14, 16, 20, 160});
    sketch.path(path, 1.8F, {110, 226, 214, 255});
    for (size_t i = 0; samples_per_frame_ > 0 && i < path.size(); i += samples_per_frame_)
        sketch.dot(path[i], 2.4F, {214, 255, 250, 255});
}

} // namespace rigscope
