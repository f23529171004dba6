#include "inspect/pops.h"

#include "clips/body.h"
#include "inspect/bones_that_show.h"
#include "inspect/clip_poses.h"
#include "inspect/track_steps.h"

#include <algorithm>
#include <cmath>

// Everything here is in degrees a frame. Motion is abrupt only by comparison with the roughness around it: the mean
// change from one step to the next.
namespace rigscope {
namespace {

constexpr float least_fast_step = 8;
constexpr float least_roughness = 0.3F;
constexpr float held_step = 0.01F;
constexpr int most_spike_frames = 3;
/// How many steps to each side are the surroundings.
constexpr int surrounding_steps = 4;

/// The steps from `first` up to `end`, with no cut between them.
struct Shot {
    int first = 0;
    int end = 0;

    bool has(int step) const { return step >= first && step < end; }
};

/// The motion before or after something sudden.
struct Flank {
    int steps = 0;
    glm::vec3 nearest{0};
    glm::vec3 mean_of_two{0}; ///< the nearest and the next
    float fastest = 0;
    float total_change = 0;

    int changes() const { return std::max(steps - 1, 0); }
    bool is_held() const { return steps > 0 && fastest < held_step; }
};

Flank flank_of(const TrackSteps& steps, const Shot& shot, int beside, int direction) {
    Flank flank{.nearest = steps[beside + direction]};
    flank.mean_of_two = (flank.nearest + steps[beside + 2 * direction]) / 2.0F;
    for (int step = beside + direction; shot.has(step) && flank.steps <= surrounding_steps; step += direction) {
        flank.fastest = std::max(flank.fastest, glm::length(steps[step]));
        flank.total_change += flank.steps > 0 ? glm::distance(steps[step], steps[step - direction]) : 0;
        ++flank.steps;
    }
    return flank;
}

struct Spike {
    float size = 0;      ///< how far it is off the path
    float miss = 0;      ///< the share of that by which the way back differs from the way out
    float roughness = 1; ///< around it

    float abruptness() const { return size / roughness; }
    bool is_clean(float least_size, float least_abruptness) const {
        return size >= least_size && miss < 0.25F && abruptness() >= least_abruptness;
    }
};

/// It leaves the path at step `out`, and returns at step `back`. One of the flanks may be empty.
Spike spike_between(const TrackSteps& steps, int out, int back, const Flank& before, const Flank& after) {
    const glm::vec3 from = (before.steps > 0 ? before : after).nearest;
    const glm::vec3 to = (after.steps > 0 ? after : before).nearest;
    const auto span = static_cast<float>(back - out + 2);
    const auto excess = [&](int step) {
        return steps[step] - glm::mix(from, to, static_cast<float>(step - out + 1) / span);
    };
    const float gap = glm::length(excess(out) + excess(back));
    float miss = gap;
    for (int step = out + 1; step < back; ++step)
        miss = std::max(miss, glm::length(excess(step)));
    const float size = glm::distance(excess(out), excess(back)) / 2;
    // Where a bounce or a linear key turns the motion round, the size is a third of the change of velocity. A whip has
    // only one large step.
    if (size < 0.6F * glm::distance(from, to) || std::min(glm::length(excess(out)), glm::length(excess(back))) < 14)
        return {};
    const float change = before.total_change + after.total_change + glm::distance(from, to) / span + gap / 2;
    const float roughness = change / static_cast<float>(before.changes() + after.changes() + 2);
    return {size, miss / std::max(size, 1e-6F), std::max(roughness, least_roughness)};
}

/// The spike of so many frames that begins with this step, if it is a pop.
std::optional<Spike> spike_at(const TrackSteps& steps, const Shot& shot, int out, int frames) {
    const int back = out + frames;
    if (!shot.has(out) || !shot.has(back) || steps.is_stepped(out) || steps.is_stepped(back))
        return std::nullopt;
    const Flank before = flank_of(steps, shot, out, -1);
    const Flank after = flank_of(steps, shot, back, 1);
    if (before.steps + after.steps < 2)
        return std::nullopt;
    const Spike spike = spike_between(steps, out, back, before, after);
    if (frames > 1) // between held poses it is a stepped pose, baked
        return spike.is_clean(25, 15) && !before.is_held() && !after.is_held() ? std::optional(spike) : std::nullopt;

    // A second spike close by spoils one flank, though the motion goes on through it as it does in the other.
    const auto goes_on = [](const Flank& spoilt, const Flank& sound) {
        return sound.steps > 2 && std::min(glm::distance(spoilt.nearest, sound.nearest),
                                           glm::distance(spoilt.mean_of_two, sound.nearest)) < least_fast_step;
    };
    for (const Spike& one : {goes_on(after, before) ? spike_between(steps, out, back, before, {}) : Spike(),
                             goes_on(before, after) ? spike_between(steps, out, back, {}, after) : Spike()}) {
        if (one.is_clean(25, 15) && !spike.is_clean(25, 15))
            return one;
    }
    const float times_rougher = spike.roughness < 12 ? 3.5F : 6; // violent motion looks like spikes by chance
    const bool is_large = spike.size >= 25 && spike.miss < 1.3F && spike.abruptness() >= times_rougher;
    return is_large || spike.is_clean(15, 10) ? std::optional(spike) : std::nullopt;
}

/// Whether a step is as large as this, and so many times any around it.
bool stands_out(const TrackSteps& steps, const Shot& shot, int step, float least_size, float times_faster) {
    const float around = std::max(flank_of(steps, shot, step, -1).fastest, flank_of(steps, shot, step, 1).fastest);
    return glm::length(steps[step]) >= std::max(least_size, times_faster * around);
}

/// The size of a jump that the motion goes on from, or 0.
float jump_size(const TrackSteps& steps, const Shot& shot, int step, bool is_only_fast_step) {
    const Flank before = flank_of(steps, shot, step, -1);
    const Flank after = flank_of(steps, shot, step, 1);
    if (!shot.has(step) || steps.is_stepped(step) || before.steps + after.steps < 3)
        return 0;
    if (before.steps > 0 && after.steps > 0) {
        const bool holds = glm::length(before.nearest) < held_step || glm::length(after.nearest) < held_step;
        const float size = glm::distance(steps[step], (before.nearest + after.nearest) / 2.0F);
        return !holds && stands_out(steps, shot, step, 30, 10) ? size : 0;
    }
    // A spike on the first or the last frame has only its one half. Beside a cut, that may still be a swing.
    const Flank& flank = before.steps > 0 ? before : after;
    const float size = glm::distance(steps[step], flank.nearest);
    const bool is_beside_a_cut = step > 0 && step + 1 < steps.count();
    const float least_size = is_beside_a_cut ? std::max(35.0F, 6 * glm::length(flank.nearest))
                                             : std::max(30.0F, 3 * glm::length(flank.nearest));
    const bool is_abrupt = size >= least_size && size >= 8 * flank.total_change / static_cast<float>(flank.changes());
    return is_abrupt && (is_only_fast_step || !flank.is_held()) ? size : 0;
}

/// A track that moves fast somewhere.
struct FastTrack {
    const Track* track = nullptr;
    float degrees_per_unit = 1;
    TrackSteps steps;
    std::set<int> fast;
};

std::vector<FastTrack> fast_tracks_of(const Instance& instance, const Clip& clip) {
    const Skeleton& bones = instance.model->bones;
    const std::vector<int> body = body_bones(bones);
    const float limb = 0.25F * instance.library->body_bounds.diagonal(); // a move is like the turn of such a limb
    Pose start;
    pose_clip(instance, {}, 0, start);
    std::vector<FastTrack> tracks;
    for (const Track& track : clip.tracks) {
        const bool moves = track.channel == Channel::Translation && limb > 0;
        if ((!moves && track.channel != Channel::Rotation) || !std::ranges::binary_search(body, track.target))
            continue;
        const int parent = bones[track.target].parent;
        const float scale = parent == none ? 1 : glm::length(glm::vec3(start.world.bone_to_world[parent][0]));
        TrackSteps steps(clip, track, moves ? glm::degrees(scale / limb) : 1);
        if (std::set<int> fast = steps.fast_steps(least_fast_step); !fast.empty())
            tracks.push_back({&track, moves ? glm::degrees(1 / limb) : 1, std::move(steps), std::move(fast)});
    }
    return tracks;
}

/// The steps at which several limbs jump together: where a take goes on to its next clip, or a capture leaves the T
/// pose of its first frame.
std::set<int> cuts_among(std::span<const FastTrack> tracks, const Skeleton& bones) {
    std::map<int, std::set<int>> jumping;
    for (const FastTrack& one : tracks) {
        for (const int step : one.fast) {
            if (stands_out(one.steps, {0, one.steps.count()}, step, 10, 3))
                jumping[step].insert(one.track->target);
        }
    }
    std::set<int> cuts;
    for (const auto& [step, jumpers] : jumping) {
        const int last = *jumpers.rbegin();
        const bool is_one_limb = std::ranges::all_of(jumpers, [&](int bone) { return in_subtree(bones, bone, last); });
        if (jumpers.size() >= 3 && (!is_one_limb || 2 * jumpers.size() > bones.size()))
            cuts.insert(step);
    }
    return cuts;
}

/// It is empty of the step if that is a cut.
Shot shot_around(const std::set<int>& cuts, int step, int count) {
    const auto next = cuts.lower_bound(step);
    return {next == cuts.begin() ? 0 : *std::prev(next) + 1, next == cuts.end() ? count : *next};
}

void add_pops_of_track(const FastTrack& one, const std::set<int>& cuts, std::vector<Pop>& pops) {
    const TrackSteps& steps = one.steps;
    std::set<int> explained;
    const auto add = [&](int first_step, int frames, float size) {
        pops.push_back({.bone = one.track->target,
                        .channel = one.track->channel,
                        .frame = steps.frame_of(first_step),
                        .frames = frames,
                        .amount = size / one.degrees_per_unit,
                        .strength = size});
    };
    for (int frames = 1; frames <= most_spike_frames; ++frames) {
        std::set<int> outs = one.fast; // against the motion, one of a spike's two steps can be slow
        for (const int step : one.fast)
            outs.insert(step - frames);
        std::vector<std::pair<int, Spike>> spikes;
        for (const int out : outs) {
            if (const std::optional<Spike> spike = spike_at(steps, shot_around(cuts, out, steps.count()), out, frames))
                spikes.emplace_back(out, *spike);
        }
        // The sound frame between two spikes looks like one too, but less so.
        std::ranges::stable_sort(spikes, std::greater(), [](const auto& entry) { return entry.second.abruptness(); });
        for (const auto& [out, spike] : spikes) {
            if (explained.lower_bound(out) != explained.upper_bound(out + frames))
                continue;
            explained.insert({out, out + frames});
            add(out + 1, frames, spike.size);
        }
    }
    for (const int step : one.fast) {
        const Shot shot = shot_around(cuts, step, steps.count());
        const float size = explained.contains(step) ? 0 : jump_size(steps, shot, step, one.fast.size() == 1);
        if (size > 0)
            add(step == shot.first ? step : step + 1, step == shot.first || step + 1 == shot.end ? 1 : 0, size);
    }
}

/// It does not where it is hidden, or where a child undoes it, as that of a flipping IK chain does.
bool is_seen(const Instance& instance, int clip, const Pop& pop, const std::vector<bool>& shows) {
    const float limb = std::max(0.25F * instance.library->body_bounds.diagonal(), 1e-20F);
    const Clip& played = *instance.library->clips[clip].clip;
    Pose off;
    Pose beside;
    pose_clip(instance, {clip}, played.time_of(pop.frame), off);
    for (const double frame : {pop.frame - 1, pop.frame + pop.frames}) {
        pose_clip(instance, {clip}, played.time_of(frame), beside);
        for (int bone = pop.bone; bone < instance.model->bones[pop.bone].subtree_end; ++bone) {
            const float distance = bone_distance(off.world.bone_to_world[bone], beside.world.bone_to_world[bone], limb);
            if (shows[bone] && off.local.visible[bone] != 0 && beside.local.visible[bone] != 0 &&
                glm::degrees(distance / limb) > 0.3F * pop.strength)
                return true;
        }
    }
    return false;
}

} // namespace

std::vector<Pop> find_pops(const Instance& instance, int clip) {
    const std::vector<FastTrack> tracks = fast_tracks_of(instance, *instance.library->clips[clip].clip);
    const std::set<int> cuts = cuts_among(tracks, instance.model->bones);
    std::vector<Pop> pops;
    for (const FastTrack& track : tracks)
        add_pops_of_track(track, cuts, pops);
    if (pops.empty())
        return pops;
    const std::vector<bool> shows = bones_that_show(*instance.model);
    std::erase_if(pops, [&](const Pop& pop) { return !is_seen(instance, clip, pop, shows); });
    std::ranges::sort(pops, {}, [](const Pop& pop) { return std::tuple(pop.frame, -pop.strength, pop.bone); });
    return pops;
}

} // namespace rigscope
