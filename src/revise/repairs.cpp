#include "revise/repairs.h"

#include "clips/travel.h"
#include "drivers/solvers.h"

#include <algorithm>

namespace rigscope {
namespace {

constexpr double release_seconds = 0.2;

float eased_share(double share) {
    return static_cast<float>(glm::smoothstep(0.0, 1.0, share));
}

/// The two times that a smoothed stretch lies between, and whether the clip has each.
struct Gap {
    double from;
    double to;
    bool has_before;
    bool has_after;
};

/// A cubic across the gap, which leaves and arrives as fast as the frames outside it move.
Track bridged(const Track& track, const Gap& gap, const Clip& clip) {
    const double frame = 1 / clip.frame_rate;
    const auto near = [&](double time, const glm::vec4& neighbour) { // q and -q are the same turn
        const glm::vec4 value = sample_track(track, time);
        return track.channel == Channel::Rotation && glm::dot(value, neighbour) < 0 ? -value : value;
    };
    const glm::vec4 from = sample_track(track, gap.has_before ? gap.from : gap.to);
    const glm::vec4 to = near(gap.has_after ? gap.to : gap.from, from);
    const auto frames = static_cast<float>(gap.has_before && gap.has_after ? (gap.to - gap.from) / frame : 0);
    const glm::vec4 leaving = (from - near(gap.from - frame, from)) * frames;
    const glm::vec4 arriving = (near(gap.to + frame, to) - to) * frames;

    std::set<double> times;
    add_frame_times(clip,
                    {clip.frame_at(std::max(gap.from, 0.0)), clip.frame_at(std::min(gap.to, clip.duration_seconds))}, 1,
                    times);
    return resampled(track, times, [&](double time, const glm::vec4& value) {
        if (time <= gap.from || time >= gap.to)
            return value;
        const auto t = static_cast<float>((time - gap.from) / (gap.to - gap.from));
        const glm::vec4 on_curve =
            from + (to - from) * eased_share(t) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
        return track.channel == Channel::Rotation ? glm::normalize(on_curve) : on_curve;
    });
}

/// Moves the ankle by so much, and keeps it turned as it is.
void shift_ankle(const Skeleton& bones, int ankle, const glm::vec3& shift, Pose& pose) {
    const Limits no_limits;
    Poser poser(bones, no_limits, pose);
    const glm::vec3 x = poser.to_world(ankle, {1, 0, 0});
    const glm::vec3 y = poser.to_world(ankle, {0, 1, 0});
    const int knee = bones[ankle].parent;
    const int hip = bones[knee].parent;
    const glm::vec3 root = poser.pivot(hip);
    const glm::vec3 goal = poser.pivot(ankle) + shift;

    // The knee bends about its present hinge and the thigh swings, so that a small shift is a small change.
    const glm::vec3 thigh = root - poser.pivot(knee);
    const glm::vec3 shin = poser.pivot(ankle) - poser.pivot(knee);
    const glm::vec3 hinge = glm::cross(thigh, shin);
    const float lengths = glm::length(thigh) * glm::length(shin);
    if (glm::length(hinge) > 1e-3F * lengths) {
        const float span = glm::distance(root, goal);
        const float wanted = std::acos(
            std::clamp((glm::dot(thigh, thigh) + glm::dot(shin, shin) - span * span) / (2 * lengths), -1.0F, 1.0F));
        poser.point(knee, shin, glm::angleAxis(wanted, glm::normalize(hinge)) * thigh);
    }
    poser.point(hip, poser.pivot(ankle) - root, goal - root);

    poser.point(ankle, poser.to_world(ankle, {1, 0, 0}), x);
    const glm::vec3 own_x(1, 0, 0);
    poser.turn(ankle, own_x,
               signed_angle(poser.to_frame(ankle, poser.to_world(ankle, {0, 1, 0})), poser.to_frame(ankle, y), own_x));
}

} // namespace

void smooth_frames(const FrameRange& frames, int bone, WorkingClip& working) {
    Clip& clip = working.clip;
    const Gap gap{clip.time_of(frames.first - 1), clip.time_of(frames.last + 1),
                  frames.first - 1 > clip.first_frame - same_frame, frames.last + 1 < clip.last_frame() + same_frame};
    if (!gap.has_before && !gap.has_after)
        return;
    for (Track& track : clip.tracks) {
        const bool is_chosen = bone == none || (track.target == bone && track.channel != Channel::MorphWeight);
        if (is_chosen && track.channel != Channel::Visibility && track.values.size() > 1)
            track = bridged(track, gap, clip);
    }
}

int ankle_of(const Model& model, int bone) {
    const Skeleton& bones = model.bones;
    const Pose rest = rest_pose(model);
    const auto length_above = [&](int end) {
        return glm::distance(rest.world.pivots[end], rest.world.pivots[bones[end].parent]);
    };
    // A shin is about as long as its thigh, and each part of a foot is much shorter than the shin.
    constexpr int most_parts_of_a_foot = 3;
    int ankle = none;
    float longest = 0;
    for (int parts = 0; parts < most_parts_of_a_foot && fits(Reach{bone}, bones); ++parts, bone = bones[bone].parent) {
        if (const float shorter = std::min(length_above(bone), length_above(bones[bone].parent));
            shorter > 1.3F * longest) {
            longest = shorter;
            ankle = bone;
        }
    }
    return ankle;
}

void pin_foot(const FrameRange& frames, int bone, WorkingClip& working) {
    const Skeleton& bones = working.model.bones;
    const Clip& clip = working.clip;
    const int ankle = bone == none ? none : ankle_of(working.model, bone);
    if (ankle == none)
        return;
    const double first = clip.time_of(frames.first);
    const double last = clip.time_of(frames.last);
    const glm::vec3 up = direction_of(working.model.source.up);
    Pose pose;
    working.pose_at(first, pose);
    const glm::vec3 spot = pose.world.pivots[bone];
    const auto way_back_at = [&](double time) {
        working.pose_at(time, pose);
        const glm::vec3 way = spot - pose.world.pivots[bone];
        return way - up * glm::dot(way, up);
    };
    const glm::vec3 last_way = way_back_at(last);
    const double released = last + release_seconds;

    std::set<double> times;
    add_frame_times(clip,
                    {std::max(frames.first, clip.first_frame), std::min(clip.frame_at(released), clip.last_frame())}, 1,
                    times);
    std::vector<Track> tracks; // each is made from the leg as it was
    for (const int joint : {ankle, bones[ankle].parent, bones[bones[ankle].parent].parent}) {
        tracks.push_back(resampled(
            working.track_or_still(joint, Channel::Rotation), times, [&](double time, const glm::vec4& value) {
                if (time <= first || time >= released)
                    return value;
                const glm::vec3 way = way_back_at(time);
                shift_ankle(bones, ankle,
                            time <= last ? way : last_way * eased_share((released - time) / release_seconds), pose);
                return to_track_value(pose.local.bones[joint].rotation);
            }));
    }
    for (Track& track : tracks)
        working.put(std::move(track));
}

void close_loop(double frames, WorkingClip& working) {
    Clip& clip = working.clip;
    const double end = clip.duration_seconds;
    const double begin = std::max(end - frames / clip.frame_rate, 0.0);
    if (begin >= end)
        return;
    const Travel travel = measure_travel(clip, working.model, rest_pose(working.model).world, true);
    std::set<double> times;
    add_frame_times(clip, {clip.frame_at(begin), clip.last_frame()}, 1, times);
    for (Track& track : clip.tracks) {
        const bool travels = track.target == travel.bone && track.channel != Channel::MorphWeight;
        const glm::vec4 last = sample_track(track, end);
        glm::vec4 wanted = sample_track(track, 0);
        if (track.channel == Channel::Visibility || last == wanted)
            continue;
        if (travels && track.channel == Channel::Translation)
            wanted += glm::vec4(travel.distance, 0);
        if (travels && track.channel == Channel::Rotation)
            wanted = to_track_value(glm::angleAxis(travel.turn_radians, travel.up) * to_rotation(wanted));
        const glm::quat missing_turn = glm::conjugate(to_rotation(last)) * to_rotation(wanted);
        track = resampled(track, times, [&](double time, const glm::vec4& value) {
            if (time <= begin)
                return value;
            const float share = eased_share((time - begin) / (end - begin));
            if (track.channel != Channel::Rotation)
                return value + (wanted - last) * share;
            return to_track_value(to_rotation(value) * interpolate(no_rotation, missing_turn, share));
        });
    }
}

} // namespace rigscope
