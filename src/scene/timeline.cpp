#include "scene/timeline.h"

#include "scene/laps.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

namespace {

/// How long a timeline must be to show the scene's procedural motion; 0 if it has none.
double driven_seconds(const Scene& scene) {
    constexpr double usual_seconds = 10;
    double seconds = 0;
    for (const Target& target : scene.targets)
        seconds = std::max(seconds, target.circle_radius > 0 ? target.period_seconds : 0);
    const auto moves_by_itself = [](const Instance& instance) {
        return !instance.setup.drivers.spins.empty() || !instance.setup.drivers.swings.empty();
    };
    return seconds == 0 && std::ranges::any_of(scene.instances, moves_by_itself) ? usual_seconds : seconds;
}

} // namespace

Clip timeline_of(const Scene& scene) {
    Clip timeline;
    for (const Instance& instance : scene.instances)
        timeline.duration_seconds =
            std::max(timeline.duration_seconds, end_seconds(instance.setup.program, *instance.library));
    // A whole number of runs of the clips, so that they do not jump when it loops.
    const double driven = driven_seconds(scene);
    timeline.duration_seconds =
        timeline.duration_seconds > 0
            ? timeline.duration_seconds * std::max(std::ceil(driven / timeline.duration_seconds - 1e-6), 1.0)
            : driven;
    if (scene.length_seconds > 0)
        timeline.duration_seconds = scene.length_seconds;

    // Frames are numbered as the active instance's clip numbers them or, if it has none, as another's does.
    const Instance* active = scene.active_instance();
    if (active != nullptr && active->clip() == nullptr && active->setup.program.layers.empty()) {
        const auto playing = std::ranges::find_if(scene.instances, &Instance::clip);
        active = playing == scene.instances.end() ? active : &*playing;
    }
    if (active != nullptr && !active->library->clips.empty()) {
        const std::vector<Layer>& layers = active->setup.program.layers;
        const Clip& first = active->clip() != nullptr
                                ? *active->clip()
                                : *active->library->clips[layers.empty() ? 0 : layers[0].clip].clip;
        timeline.frame_rate = first.frame_rate;
        timeline.first_frame = active->clip() != nullptr || !layers.empty() ? first.first_frame : 0;
    }
    return timeline;
}

void choose_clip(Scene& scene, int clip) {
    InstanceSetup& setup = scene.active_instance()->setup;
    setup.program.clip = clip;
    setup.orphans.erase("clip");
    setup.shows_bind_pose = false;
    scene.play.range.reset();
    scene.clock = {.playing = scene.clock.playing && timeline_of(scene).duration_seconds > 0};
}

void keep_clips_running(Scene& scene) {
    for (Instance& instance : scene.instances) {
        if (Program& program = instance.setup.program;
            program.sequence.empty() && program.timing.loop == LoopMode::Once)
            program.timing.loop = LoopMode::Loop;
    }
}

std::vector<double> selected_key_times(const Scene& scene) {
    const Instance& instance = *scene.active_instance();
    const int bone = scene.selected_bone;
    return key_times(program_in_lap(instance, scene.clock), *instance.library, std::max(bone, 0),
                     bone == none ? static_cast<int>(instance.model->bones.size()) : bone + 1,
                     timeline_of(scene).duration_seconds);
}

void step_key(Scene& scene, int direction) {
    constexpr double rounding = 1e-4;
    scene.clock.lapped_seconds = 0; // as it will be once paused
    const std::vector<double> keys = selected_key_times(scene);
    const auto after = std::ranges::upper_bound(keys, scene.clock.time_seconds + direction * rounding);
    if (after != (direction > 0 ? keys.end() : keys.begin()))
        seek(scene.clock, timeline_of(scene), direction > 0 ? *after : *(after - 1));
}

void switch_clip(Scene& scene, const Step& step) {
    std::vector<Step>& sequence = scene.active_instance()->setup.program.sequence;
    std::erase_if(sequence, [&](const Step& other) { return other.timing.start_seconds >= step.timing.start_seconds; });
    sequence.push_back(step);
}

} // namespace rigscope
