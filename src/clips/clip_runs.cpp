#include "clips/clip_runs.h"

#include <cmath>

namespace rigscope {

std::vector<ClipRun> clip_runs(const Program& program, const ClipLibrary& library, double end) {
    constexpr int most_runs = 200;
    std::vector<ClipRun> runs;
    const auto add = [&](int clip, bool is_layer, const Timing& timing, double from, double until) {
        if (clip == none)
            return;
        const double period = library.clips[clip].clip->duration_seconds / timing.speed;
        const bool repeats = timing.loop != LoopMode::Once && period > 0;
        const double first_run = repeats ? std::floor((from - timing.start_seconds) / period) : 0;
        for (int count = 0; count < (repeats ? most_runs : 1); ++count) {
            const double start = timing.start_seconds + (first_run + count) * period;
            if (start > until)
                break;
            const bool backwards = timing.loop == LoopMode::PingPong && std::fmod(first_run + count, 2) != 0;
            runs.push_back({.clip = clip,
                            .is_layer = is_layer,
                            .origin_seconds = backwards ? start + period : start,
                            .speed = backwards ? -timing.speed : timing.speed,
                            .from_seconds = from,
                            .until_seconds = until});
        }
    };
    const auto start_of = [&](size_t step) {
        return step < program.sequence.size() ? program.sequence[step].timing.start_seconds : end;
    };
    add(program.clip, false, program.timing, 0, start_of(0));
    for (size_t step = 0; step < program.sequence.size(); ++step)
        add(program.sequence[step].clip, false, clip_timing(program.sequence[step], library), start_of(step),
            start_of(step + 1));
    for (const Layer& layer : program.layers)
        add(layer.muted ? none : layer.clip, true, layer.timing, 0, end);
    return runs;
}

} // namespace rigscope
