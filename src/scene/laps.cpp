#include "scene/laps.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

void run_on(Timing& timing, const Clip& clip, double lapped_seconds) {
    const double period = clip.duration_seconds / timing.speed * (timing.loop == LoopMode::PingPong ? 2 : 1);
    if (timing.loop == LoopMode::Once || !(period > 0))
        return;
    constexpr double rounding = 1e-6;
    const double cycles = lapped_seconds / period;
    if (const double phase = cycles - std::floor(cycles + rounding); phase > rounding)
        timing.start_seconds -= phase * period;
}

} // namespace

Program program_in_lap(const Instance& instance, const Clock& clock) {
    Program program = instance.setup.program;
    if (program.layers.empty())
        return program;
    if (program.clip != none && program.sequence.empty())
        run_on(program.timing, *instance.clip(), clock.lapped_seconds);
    for (Layer& layer : program.layers)
        run_on(layer.timing, *instance.library->clips[layer.clip].clip, clock.lapped_seconds);
    return program;
}

std::optional<Scene> scene_in_lap(const Scene& scene) {
    const auto has_layers = [](const Instance& instance) { return !instance.setup.program.layers.empty(); };
    if (scene.clock.lapped_seconds == 0 || std::ranges::none_of(scene.instances, has_layers))
        return std::nullopt;
    Scene lapped = scene;
    for (Instance& instance : lapped.instances)
        instance.setup.program = program_in_lap(instance, scene.clock);
    lapped.clock.lapped_seconds = 0;
    return lapped;
}

std::vector<double> cycle_times(const Timing& timing, double duration_seconds, const TimeRange& within, size_t most) {
    constexpr double rounding = 1e-6;
    const double period = duration_seconds / timing.speed;
    if (timing.loop == LoopMode::Once || !(period > 0))
        return {};
    const double first = std::floor((within.first_seconds - timing.start_seconds) / period + rounding) + 1;
    const double count = std::ceil((within.last_seconds - timing.start_seconds) / period - rounding) - first;
    std::vector<double> times(count > 0 && count <= static_cast<double>(most) ? static_cast<size_t>(count) : 0);
    for (size_t i = 0; i < times.size(); ++i)
        times[i] = timing.start_seconds + (first + static_cast<double>(i)) * period;
    return times;
}

} // namespace rigscope
