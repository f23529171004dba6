#include "clips/clip_time.h"
#include "clips/program.h"
#include "clips/travel.h"
#include "errors/assert.h"
#include "model/index.h"
#include "os/per_thread.h"
#include "pose/blend.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// The pose that a lead-in sets out from.
struct SwitchPose {
    LocalPose pose;
    bool known = false;
};

/// The buffers of one thread.
struct Scratch {
    LocalPose sampled;
    LocalPose reference;
    std::vector<SwitchPose> switch_poses; ///< for each step; it never shrinks, so that the poses keep their memory
    CarriedTravel carried;
};

/// Plays one program at one time.
class Player {
public:
    Player(const Program& program, const ClipLibrary& library, Scratch& scratch)
        : program_(program), library_(library), scratch_(scratch) {
        if (scratch.switch_poses.size() < program.sequence.size())
            scratch.switch_poses.resize(program.sequence.size());
        for (size_t step = 0; step < program.sequence.size(); ++step)
            scratch.switch_poses[step].known = false;
        carry_travel(program, library, scratch.carried);
    }

    /// The first clip and this many of the steps.
    void play_sequence(size_t step_count, double time, LocalPose& pose) {
        const std::vector<Step>& steps = program_.sequence;
        size_t end = step_count; // of the steps that have begun
        while (end > 0 && steps[end - 1].timing.start_seconds > time)
            --end;
        size_t first = end; // of the steps that are mixed with what lies beneath them
        while (first > 0 && !hides_all_before(steps[first - 1], time))
            --first;

        if (first == 0)
            sample(program_.clip, program_.timing, time, pose);
        else
            sample_step(first - 1, time, pose);
        for (size_t step = first; step < end; ++step)
            play_step(step, time, pose);
    }

    void play_layer(const Layer& layer, double time, LocalPose& pose) {
        const std::vector<uint8_t>& own = library_.clips[layer.clip].own_bones;
        const auto affects = [&](int bone) { return own[bone] != 0 && (!layer.masked || layer.mask.contains(bone)); };
        sample(layer.clip, layer.timing, time, scratch_.sampled);
        if (layer.additive) {
            sample(layer.clip, {}, 0, scratch_.reference);
            add_change(scratch_.reference, scratch_.sampled, layer.weight, affects, pose);
        } else {
            mix(pose, scratch_.sampled, layer.weight, affects, pose);
        }
    }

private:
    /// 0 at the switch, and 1 or more once the transition is over.
    float progress(const Step& step, double time) const {
        const double length = transition_seconds(step, library_);
        return length > 0 ? static_cast<float>((time - step.timing.start_seconds) / length) : 1;
    }

    bool hides_all_before(const Step& step, double time) const {
        return takes_all_bones(step, library_) && progress(step, time) >= 1;
    }

    /// One clip, or `none`, on the start pose.
    void sample(int clip, const Timing& timing, double time, LocalPose& pose) const {
        pose = library_.start_pose;
        if (clip == none)
            return;
        const ListedClip& listed = library_.clips[clip];
        const double clip_seconds = clip_time(timing, listed.clip->duration_seconds, time).seconds;
        listed.packed->sample(clip_seconds, pose);
        const Travel& travel = travel_in(program_, listed);
        if (travel.bone == none)
            return;
        if (program_.in_place)
            remove_travel(*listed.clip, travel, clip_seconds, pose);
        else
            add_finished_runs(*listed.clip, travel, timing, time, pose);
    }

    /// A step's clip alone. It holds its first pose during a lead-in, even if it loops.
    void sample_step(size_t index, double time, LocalPose& pose) const {
        const Step& step = program_.sequence[index];
        const Timing timing = clip_timing(step, library_);
        sample(step.clip, timing, std::max(time, timing.start_seconds), pose);
        if (const CarriedTravel& carried = scratch_.carried; carried.bone != none) {
            BoneTransform& root = pose.bones[carried.bone];
            root.translation = carried.turns[index] * root.translation + carried.offsets[index];
            root.rotation = carried.turns[index] * root.rotation;
        }
    }

    /// What the steps before this one showed at the moment of its switch. They may be leading in themselves, and each
    /// would ask again for all before it, so the answer is kept: otherwise the work doubles with each such step.
    const LocalPose& pose_at_switch(size_t index) {
        SwitchPose& at_switch = scratch_.switch_poses[index];
        if (!at_switch.known) {
            play_sequence(index, program_.sequence[index].timing.start_seconds, at_switch.pose);
            at_switch.known = true;
        }
        return at_switch.pose;
    }

    /// `pose` holds what the steps before this one show now.
    void play_step(size_t index, double time, LocalPose& pose) {
        const Step& step = program_.sequence[index];
        const float weight = progress(step, time);
        // A cross-fade leaves a pose that still moves, and a lead-in one that stopped at the switch. Finding that one
        // overwrites the sampled pose, so it must come before this step is sampled.
        const bool leading_in = step.transition == Transition::LeadIn && weight < 1;
        const LocalPose& from = leading_in ? pose_at_switch(index) : pose;
        sample_step(index, time, scratch_.sampled);
        const auto affects = [&](int bone) { return takes_bone(step, bone, library_); };
        mix(from, scratch_.sampled, weight, affects, pose);
    }

    /// Sets the affected bones of `pose`, and their morphs. `from` may be `pose` itself.
    template <typename Affects>
    void mix(const LocalPose& from, const LocalPose& to, float weight, const Affects& affects, LocalPose& pose) const {
        for (int bone = 0; bone < std::ssize(pose.bones); ++bone) {
            if (affects(bone)) {
                pose.bones[bone] = mixed(from.bones[bone], to.bones[bone], weight);
                pose.visible[bone] = (weight < 0.5F ? from : to).visible[bone];
            }
        }
        for (size_t morph = 0; morph < pose.morph_weights.size(); ++morph) {
            if (affects(library_.bone_of_morph[morph]))
                pose.morph_weights[morph] =
                    std::lerp(from.morph_weights[morph], to.morph_weights[morph], std::min(weight, 1.0F));
        }
    }

    /// Adds a share of the way that `from` becomes `to` to the affected bones of `pose`, and to their morphs.
    template <typename Affects>
    void add_change(const LocalPose& from, const LocalPose& to, float weight, const Affects& affects,
                    LocalPose& pose) const {
        for (int bone = 0; bone < std::ssize(pose.bones); ++bone) {
            if (affects(bone))
                pose.bones[bone] = added(pose.bones[bone], from.bones[bone], to.bones[bone], weight);
        }
        for (size_t morph = 0; morph < pose.morph_weights.size(); ++morph) {
            if (affects(library_.bone_of_morph[morph]))
                pose.morph_weights[morph] += (to.morph_weights[morph] - from.morph_weights[morph]) * weight;
        }
    }

    const Program& program_;
    const ClipLibrary& library_;
    Scratch& scratch_;
};

bool has_clips_of(const Program& program, const ClipLibrary& library) {
    const auto is_clip = [&](int clip) { return is_index_of(clip, library.clips); };
    const auto is_clip_or_none = [&](int clip) { return clip == none || is_clip(clip); };
    return is_clip_or_none(program.clip) && std::ranges::all_of(program.sequence, is_clip_or_none, &Step::clip) &&
           std::ranges::all_of(program.layers, is_clip, &Layer::clip);
}

} // namespace

void play(const Program& program, const ClipLibrary& library, double time_seconds, LocalPose& pose) {
    RIGSCOPE_ASSERT(has_clips_of(program, library));
    Player player(program, library, os::per_thread<Scratch>());
    const bool any_solo = std::ranges::any_of(program.layers, &Layer::solo);
    if (any_solo)
        pose = library.start_pose;
    else
        player.play_sequence(program.sequence.size(), time_seconds, pose);
    for (const Layer& layer : program.layers) {
        if (any_solo ? layer.solo : !layer.muted)
            player.play_layer(layer, time_seconds, pose);
    }
}

} // namespace rigscope
