#include "import/finish/clips.h"

#include "pose/unbaked.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope {
namespace {

float largest_scale(const glm::mat4& matrix) {
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

float tolerance_for(const DraftTrack& track, const Model& model, const Pose& rest) {
    if (track.channel == Channel::Translation || track.channel == Channel::Origin) {
        const int parent = model.bones[track.bone_or_morph].parent;
        const float parent_scale = parent == none ? 1 : largest_scale(rest.world.bone_to_world[parent]);
        const float size = model.rest_bounds.diagonal() / parent_scale;
        return channel_tolerance * (size > 0 && std::isfinite(size) ? size : 1);
    }
    if (track.channel == Channel::Scale) {
        const glm::vec3 scale = glm::abs(model.bones[track.bone_or_morph].rest.scale);
        const float largest = std::max({scale.x, scale.y, scale.z});
        return channel_tolerance * (largest > 0 ? largest : 1);
    }
    return channel_tolerance;
}

/// The first common rate that puts every key on a frame.
double infer_frame_rate(const Clip& clip) {
    for (const double rate : {30.0, 24.0, 25.0, 60.0, 48.0, 50.0, 120.0}) {
        const auto on_frame = [&](float time) { return std::abs(time * rate - std::round(time * rate)) < 0.02; };
        if (std::ranges::all_of(clip.tracks, [&](const Track& track) {
                return std::ranges::all_of(track.key_times_seconds, on_frame);
            }))
            return rate;
    }
    return 30;
}

Clip finish_clip(const DraftClip& source, const Model& model, const Pose& rest, const ImportObserver& observer,
                 Draft& draft) {
    std::vector<BakedTrack> baked(source.tracks.size());
    tbb::parallel_for(size_t{0}, baked.size(), [&](size_t i) {
        const DraftTrack& track = source.tracks[i];
        baked[i] =
            track.angles
                ? BakedTrack{unbaked_track(track.bone_or_morph, *track.angles, key_times_of(track, source.range()))}
                : bake_track(track, source.range(), tolerance_for(track, model, rest));
        observer.on_progress();
    });

    Clip clip{.name = source.name,
              .duration_seconds = (source.last_tick - source.first_tick) / source.ticks_per_second};
    for (BakedTrack& result : baked) {
        const bool morph = result.track.channel == Channel::MorphWeight;
        const int driven = result.track.target;
        const auto warn = [&](const char* code, const char* problem) {
            const std::string& name = morph ? model.morphs[driven].name : model.bones[driven].name;
            draft.warn(code, std::format("clip '{}': a curve of '{}' {}", clip.name, name, problem), 1,
                       morph ? none : driven);
        };
        if (!result.accurate)
            warn("curve-approximated", "is too detailed to follow exactly between its keys");
        if (result.finite)
            clip.tracks.push_back(std::move(result.track));
        else
            warn("not-finite", "has values that are not numbers, and was dropped");
    }
    std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    clip.frame_rate = source.frame_rate > 0 && source.frame_rate < 1e5 ? source.frame_rate : infer_frame_rate(clip);
    // Rounding hides the error of ticks that do not divide into frames.
    clip.first_frame = std::round(source.first_tick / source.ticks_per_second * clip.frame_rate * 1e6) / 1e6;
    for (const ClipEvent& event : source.events)
        clip.events.push_back({event.name, std::clamp(event.time_seconds, 0.0, clip.duration_seconds)});
    std::ranges::stable_sort(clip.events, {}, &ClipEvent::time_seconds);
    return clip;
}

/// A rough count of those that keeping its curves would save; 0 if it cannot keep them, or gains nothing by it.
size_t samples_saved(const DraftTrack& track, const TickRange& range) {
    if (!track.angles || !(range.last_tick > range.first_tick))
        return 0;
    size_t keys = 0;
    double keyed_ticks = 0;
    for (const std::shared_ptr<const Curve>& curve : track.angles->degrees.curves) {
        if (curve && curve->keys.size() > keys) {
            keys = curve->keys.size();
            keyed_ticks = curve->keys.back().tick - curve->keys.front().tick;
        }
    }
    if (keys < 2 || turns_evenly(track, keyed_ticks / static_cast<double>(keys - 1), channel_tolerance) ||
        !track.angles->is_smooth())
        return 0;
    constexpr size_t for_a_straight_key = 10;
    constexpr size_t for_a_cubic_key = 100;
    return keys * (track.euler_radians_per_tick ? for_a_straight_key : for_a_cubic_key);
}

} // namespace

void choose_unbaked_tracks(std::span<DraftClip> clips, size_t most_samples) {
    size_t samples = 0;
    for (DraftClip& clip : clips) {
        for (DraftTrack& track : clip.tracks) {
            const size_t saved = samples_saved(track, clip.range());
            samples += saved;
            if (saved == 0)
                track.angles = nullptr;
        }
    }
    if (samples > most_samples)
        return;
    for (DraftClip& clip : clips) {
        for (DraftTrack& track : clip.tracks)
            track.angles = nullptr;
    }
}

std::vector<Clip> finish_clips(Draft& draft, const Model& model, const Pose& rest, const ImportObserver& observer) {
    constexpr double longest_seconds = 1e7;
    std::vector<Clip> clips;
    for (DraftClip& source : draft.clips) {
        if (source.tracks.empty())
            continue;
        const double reach = std::max(std::abs(source.first_tick), std::abs(source.last_tick));
        if (!(source.last_tick >= source.first_tick && reach / source.ticks_per_second < longest_seconds)) {
            draft.warn("bad-range", std::format("clip '{}' has no valid time range, and was dropped", source.name));
            continue;
        }
        Clip clip = finish_clip(source, model, rest, observer, draft);
        source.tracks.clear();
        if (!clip.tracks.empty())
            clips.push_back(std::move(clip));
    }
    return clips;
}

} // namespace rigscope
