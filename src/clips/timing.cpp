#include "clips/clip_runs.h"
#include "clips/program.h"
#include <algorithm>
#include <utility>

namespace rigscope {
namespace {

std::set<float> keys_of(const Clip& clip, const ClipLibrary& library, int first_bone, int end_bone) {
    std::set<float> keys;
    for (const Track& track : clip.tracks) {
        const int bone = library.bone_of(track);
        if (bone >= first_bone && bone < end_bone)
            keys.insert(track.key_times_seconds.begin(), track.key_times_seconds.end());
    }
    return keys;
}

} // namespace

double transition_seconds(const Step& step, const ClipLibrary& library) {
    const double rate = step.clip == none ? Clip{}.frame_rate : library.clips[step.clip].clip->frame_rate;
    return step.transition == Transition::Cut ? 0 : step.transition_frames / rate;
}

Timing clip_timing(const Step& step, const ClipLibrary& library) {
    Timing timing = step.timing;
    if (step.transition == Transition::LeadIn)
        timing.start_seconds += transition_seconds(step, library);
    return timing;
}

double end_seconds(int clip, const Timing& timing, const ClipLibrary& library) {
    return timing.start_seconds + (clip == none ? 0 : library.clips[clip].clip->duration_seconds / timing.speed);
}

double end_seconds(const Program& program, const ClipLibrary& library) {
    const auto end_of_run = [&](int clip, Timing timing) {
        if (timing.loop != LoopMode::Once) // its start only shifts its phase
            timing = {0, timing.loop == LoopMode::PingPong ? timing.speed / 2 : timing.speed};
        return clip == none ? 0 : end_seconds(clip, timing, library);
    };
    double end = end_of_run(program.clip, program.timing);
    for (const Step& step : program.sequence)
        end = std::max({end, end_seconds(step.clip, clip_timing(step, library), library),
                        step.timing.start_seconds + transition_seconds(step, library)});
    for (const Layer& layer : program.layers)
        end = std::max(end, end_of_run(layer.clip, layer.timing));
    return end;
}

std::vector<double> key_times(const Program& program, const ClipLibrary& library, int first_bone, int end_bone,
                              double end) {
    std::vector<double> times;
    int listed = none; // the clip whose keys these are; a loop's runs stand together
    std::set<float> keys;
    for (const ClipRun& run : clip_runs(program, library, end)) {
        if (std::exchange(listed, run.clip) != run.clip)
            keys = keys_of(*library.clips[run.clip].clip, library, first_bone, end_bone);
        for (const float key : keys) {
            if (run.plays_at(run.time_of(key)))
                times.push_back(run.time_of(key));
        }
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<ClipEvent> events_played(const Program& program, const ClipLibrary& library, double first, double last) {
    std::vector<ClipEvent> events;
    for (ClipRun run : clip_runs(program, library, last)) {
        run.from_seconds = std::max(run.from_seconds, first);
        run.until_seconds = std::min(run.until_seconds, last);
        for (const ClipEvent& event : library.clips[run.clip].clip->events) {
            if (const double time = run.time_of(event.time_seconds); run.plays_at(time))
                events.push_back({event.name, std::clamp(time, first, last)});
        }
    }
    std::ranges::stable_sort(events, {}, &ClipEvent::time_seconds);
    events.erase(std::unique(events.begin(), events.end()), events.end()); // a ping-pong turns on one moment
    return events;
}

} // namespace rigscope
