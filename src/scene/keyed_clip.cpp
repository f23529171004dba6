#include "scene/keyed_clip.h"

#include "clips/clip_time.h"
#include "revise/revise.h"

#include <cmath>

namespace rigscope {

double KeyedClip::time_of(double shown_frame) const {
    return timing.start_seconds + clip().time_of(shown_frame) / timing.speed;
}

double KeyedClip::frame_at(double time_seconds) const {
    return clip().frame_at((time_seconds - timing.start_seconds) * timing.speed);
}

std::optional<KeyedClip> keyed_clip(const Scene& scene) {
    const Instance* const instance = scene.active_instance();
    if (instance == nullptr || instance->clip() == nullptr || instance->setup.shows_bind_pose)
        return std::nullopt;
    const Program& program = instance->setup.program;
    const Revision* const revision = revision_of(instance->setup.revisions, program.clip);
    return KeyedClip{instance->library->clips[program.clip],
                     revision != nullptr ? *revision : Revision{.clip = program.clip}, program.timing};
}

Result<double> keyed_frame(const Scene& scene) {
    const std::optional<KeyedClip> keyed = keyed_clip(scene);
    if (!keyed)
        return fail("no clip is chosen; choose one with `clip`, or make one with `new-clip`");
    const std::vector<Step>& sequence = scene.active_instance()->setup.program.sequence;
    const double now = scene.clock.time_seconds;
    if (!sequence.empty() && now >= sequence[0].timing.start_seconds)
        return fail("by now the sequence has gone on from '{}'; choose the clip that is to get the key",
                    keyed->clip().name);
    return std::round(keyed->clip().frame_at(clip_time(keyed->timing, keyed->clip().duration_seconds, now).seconds));
}

} // namespace rigscope
