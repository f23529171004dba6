#include "scene/staging.h"

#include "scene/laps.h"
#include "scene/timeline.h"

#include <cmath>

namespace rigscope {
namespace {

/// Takes a move in the space of a bone's parent, at rest, to the model's.
glm::mat3 parent_to_model(const Skeleton& bones, int bone) {
    glm::mat3 matrix(1);
    for (int above = bones[bone].parent; above != none; above = bones[above].parent)
        matrix = glm::mat3(to_matrix(bones[above].rest)) * matrix;
    return matrix;
}

/// That of a clip in the program that goes far enough to leave a view, the wandering ones first; or null.
const Travel* far_travel(const Instance& instance) {
    constexpr float far = 0.15F; // of the model's size
    const Program& program = instance.setup.program;
    const Travel* found = nullptr;
    const auto consider = [&](int clip) {
        if (clip == none || travel_in(program, instance.library->clips[clip]).bone == none)
            return;
        const Travel& travel = travel_in(program, instance.library->clips[clip]);
        const float length = glm::length(parent_to_model(instance.model->bones, travel.bone) * travel.distance);
        if (travel.wanders || (found == nullptr && length > far * instance.library->body_bounds.diagonal()))
            found = &travel;
    };
    consider(program.clip);
    for (const Step& step : program.sequence)
        consider(step.clip);
    for (const Layer& layer : program.layers)
        consider(layer.clip);
    return found;
}

/// The mean of a path over a stride or two. Past its ends the path is mirrored through them, so it starts and stops
/// exactly where the path does.
template <typename Path>
glm::vec3 smoothed(const Path& path, double time, double end) {
    constexpr int steps = 8;
    const double reach = std::min(0.8, end);
    glm::vec3 sum(0);
    for (int step = 1 - steps; step < steps; ++step) {
        const double at = time + reach * step / steps;
        const double inside = std::clamp(at, 0.0, end);
        const glm::vec3 point = at == inside ? path(at) : 2.0F * path(inside) - path(2 * inside - at);
        sum += point * static_cast<float>(1 + std::cos(glm::pi<double>() * step / steps));
    }
    return sum / (2.0F * steps);
}

} // namespace

bool is_travelling(const Scene& scene) {
    const Instance* const instance = scene.active_instance();
    return instance != nullptr && !instance->setup.shows_bind_pose && instance->setup.attachment.instance == none &&
           far_travel(*instance) != nullptr;
}

glm::vec3 travelled(const Scene& scene) {
    if (!is_travelling(scene))
        return glm::vec3(0);
    const Instance* const instance = scene.active_instance();
    const Travel* const travel = far_travel(*instance);

    // Playing in place keeps the sway, so the difference from it has none.
    const Program program = program_in_lap(*instance, scene.clock);
    Program in_place = program;
    in_place.in_place = true;
    LocalPose pose;
    const auto root_at = [&](const Program& played, double time) {
        play(played, *instance->library, time, pose);
        return pose.bones[travel->bone].translation;
    };
    const auto progress = [&](double time) { return root_at(program, time) - root_at(in_place, time); };
    const double end = timeline_of(scene).duration_seconds;
    const double now = std::clamp(scene.clock.time_seconds, 0.0, end);
    const glm::vec3 moved = (travel->wanders ? smoothed(progress, now, end) : progress(now)) + root_at(in_place, 0) -
                            instance->model->bones[travel->bone].rest.translation;
    const glm::vec3 in_world = glm::mat3(placement_matrix(*instance)) *
                               parent_to_model(instance->model->bones, travel->bone) * (travel->flatten * moved);
    return is_finite(in_world) ? in_world : glm::vec3(0);
}

float grid_height(const Scene& scene) {
    constexpr float elsewhere = 0.15F; // of the model's size; less is a crouch or a tiptoe
    Bounds all;
    for (const Instance& instance : scene.instances) {
        if (instance.setup.attachment.instance != none)
            continue;
        Bounds bounds = instance.library->body_bounds;
        const int clip = instance.setup.shows_bind_pose ? none : instance.setup.program.clip;
        const float rise = clip == none ? 0 : instance.library->clips[clip].rise;
        if (!bounds.empty() && std::abs(rise) > elsewhere * bounds.diagonal()) {
            const glm::vec3 shift = direction_of(instance.model->source.up) * rise;
            bounds = {bounds.low + shift, bounds.high + shift};
        }
        all.include(transformed(bounds, placement_matrix(instance)));
    }
    return standing_height(all, scene.camera.up);
}

} // namespace rigscope
