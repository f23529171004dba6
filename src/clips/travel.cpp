#include "clips/travel.h"

#include "clips/clip_time.h"
#include "errors/assert.h"
#include "model/index.h"
#include "pose/sample.h"
#include "pose/unbaked.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

// As shares of the model's size.
constexpr float least_travel = 0.01F;
constexpr float least_sway = 0.002F;
constexpr float most_sway = 0.25F;

/// The farthest that a track strays, along the ground, from moving evenly from its first value to its last.
float sway_of(const Track& track, double duration_seconds, const glm::mat3& to_ground) {
    const glm::vec3 moved = track.values.back() - track.values.front();
    float sway = 0;
    for (size_t i = 0; i < track.values.size(); ++i) {
        const glm::vec3 even = moved * static_cast<float>(track.times_seconds[i] / duration_seconds);
        sway = std::max(sway, glm::length(to_ground * (glm::vec3(track.values[i] - track.values[0]) - even)));
    }
    return sway;
}

/// A loop that starts before time 0 is merely out of phase, so only the runs that end after 0 count.
double finished_runs(const Timing& timing, double duration_seconds, double time_seconds) {
    const double runs = clip_time(timing, duration_seconds, time_seconds).runs;
    if (timing.start_seconds < 0)
        return runs - clip_time(timing, duration_seconds, 0).runs;
    return runs;
}

/// Null if the clip has none.
const Track* track_of(const Clip& clip, int bone, Channel channel) {
    const auto found = std::ranges::find_if(
        clip.tracks, [&](const Track& track) { return track.target == bone && track.channel == channel; });
    return found == clip.tracks.end() ? nullptr : &*found;
}

const Track* translation_track(const Clip& clip, int bone) {
    return track_of(clip, bone, Channel::Translation);
}

/// The part of the turn from one key to another that is about the axis.
float twist_between(const glm::vec4& from, const glm::vec4& to, const glm::vec3& axis) {
    glm::quat turn = to_rotation(to) * glm::conjugate(to_rotation(from));
    turn = turn.w < 0 ? -turn : turn;
    return 2 * std::atan2(glm::dot(glm::vec3(turn.x, turn.y, turn.z), axis), turn.w);
}

/// How far the clip turns the bone about the axis, if that is a change of heading: the hips also turn with each step
/// and each change of stance, so a small turn counts only if the clip ends in the pose that it began with.
float heading_change(const Clip& clip, const Skeleton& bones, int bone, const glm::vec3& up) {
    const Track* const own = track_of(clip, bone, Channel::Rotation);
    if (own == nullptr)
        return 0;
    const float turn = twist_between(own->values.front(), own->values.back(), up);
    const float tilt =
        radians_between(glm::angleAxis(turn, up) * to_rotation(own->values.front()), to_rotation(own->values.back()));
    float other_change = tilt;
    for (const Track& track : clip.tracks) {
        const int parent = track.channel == Channel::Rotation ? bones[track.target].parent : none;
        if (parent != none && (parent == bone || bones[parent].parent == bone))
            other_change = std::max(
                other_change, radians_between(to_rotation(track.values.front()), to_rotation(track.values.back())));
    }
    if (tilt > glm::radians(30.0F) ||
        std::abs(turn) < std::min(glm::radians(3.0F) + 2 * other_change, glm::radians(60.0F)))
        return 0;
    float unwound = 0;
    const std::vector<glm::vec4> samples = baked(*own).values;
    for (size_t sample = 1; sample < samples.size(); ++sample)
        unwound += twist_between(samples[sample - 1], samples[sample], up);
    return turn + glm::two_pi<float>() * std::round((unwound - turn) / glm::two_pi<float>());
}

glm::quat turn_by(const Travel& travel, double radians) {
    return glm::angleAxis(static_cast<float>(std::remainder(radians, glm::two_pi<double>())), travel.up);
}

/// Where a place of the clip's first run is in a later one. Runs that turn are the sides of a regular polygon.
glm::vec3 after_runs(const Travel& travel, double runs, const glm::vec3& place) {
    if (travel.turn_radians == 0)
        return place + travel.distance * static_cast<float>(runs);
    const double turn = travel.turn_radians;
    const auto chord = static_cast<float>(std::sin(runs * turn / 2) / std::sin(turn / 2));
    return travel.start + turn_by(travel, (runs - 1) * turn / 2) * travel.distance * chord +
           turn_by(travel, runs * turn) * (place - travel.start);
}

/// Where a clip, or `none`, has a bone, in its parent's space.
glm::vec3 position_in(int clip, int bone, double clip_seconds, const ClipLibrary& library) {
    const Track* const track = clip == none ? nullptr : translation_track(*library.clips[clip].clip, bone);
    if (track == nullptr)
        return library.start_pose.bones[bone].translation;
    return sample_track(*track, clip_seconds);
}

/// A clip, or `none`, as it runs on the timeline.
struct RunningClip {
    int clip = none;
    Timing timing;
    Travel travel;
};

RunningClip running_clip(int clip, const Timing& timing, const Program& program, const ClipLibrary& library) {
    return {clip, timing, clip == none ? Travel{} : travel_in(program, library.clips[clip])};
}

/// Where the clip has brought a bone by this time. A straight walk's sway is left out, or each switch would leave the
/// model a little to one side for good.
glm::vec3 arrival(const RunningClip& running, int bone, double time_seconds, const ClipLibrary& library) {
    if (running.travel.bone != bone)
        return position_in(running.clip, bone, 0, library);
    const Travel& travel = running.travel;
    const double duration = library.clips[running.clip].clip->duration_seconds;
    const double clip_seconds = clip_time(running.timing, duration, time_seconds).seconds;
    const double runs = finished_runs(running.timing, duration, time_seconds);
    if (travel.wanders || travel.turn_radians != 0)
        return after_runs(travel, runs, position_in(running.clip, bone, clip_seconds, library));
    return position_in(running.clip, bone, 0, library) +
           travel.distance * static_cast<float>(runs + clip_seconds / duration);
}

/// How far the clip has turned the bone's heading by this time, taken to turn evenly.
double heading_after(const RunningClip& running, int bone, double time_seconds, const ClipLibrary& library) {
    if (running.travel.bone != bone)
        return 0;
    const double duration = library.clips[running.clip].clip->duration_seconds;
    return running.travel.turn_radians * (finished_runs(running.timing, duration, time_seconds) +
                                          clip_time(running.timing, duration, time_seconds).seconds / duration);
}

} // namespace

Travel measure_travel(const Clip& clip, const Model& model, const WorldPose& rest, bool with_heading) {
    if (!(clip.duration_seconds > 0))
        return {};
    const Skeleton& bones = model.bones;
    int largest_tree = 0;
    for (int root = 0; root < std::ssize(bones); root = bones[root].subtree_end)
        largest_tree = std::max(largest_tree, bones[root].subtree_end - root);
    const glm::vec3 up = upright_axes(model.source.up)[1];
    const float size = model.rest_bounds.diagonal();

    for (const Track& track : clip.tracks) {
        const int bone = track.target;
        if (track.channel != Channel::Translation || 2 * (bones[bone].subtree_end - bone) <= largest_tree)
            continue;
        const int parent = bones[bone].parent;
        const glm::mat4 parent_to_world = parent == none ? glm::mat4(1) : rest.bone_to_world[parent];
        // Takes a move in the parent's space to the world, and drops its part along the up axis.
        const glm::mat3 to_ground = (glm::mat3(1) - glm::outerProduct(up, up)) * glm::mat3(parent_to_world);
        const glm::vec3 moved = track.values.back() - track.values.front();
        const float sway = sway_of(track, clip.duration_seconds, to_ground);
        const bool wanders = sway > most_sway * size;
        const glm::mat3 from_world(inverse_or_identity(parent_to_world));
        const glm::vec3 own_up = normalize_or(from_world * up, up);
        const float turn = with_heading ? heading_change(clip, bones, bone, own_up) : 0;
        // A walker who turns on the spot still sways, as a door on its hinge does not.
        if (wanders || glm::length(to_ground * moved) > least_travel * size ||
            (turn != 0 && sway > least_sway * size)) {
            const glm::mat3 flatten = from_world * to_ground;
            return {bone, flatten * moved, flatten, wanders, turn, own_up, track.values.front()};
        }
    }
    return {};
}

void add_finished_runs(const Clip& clip, const Travel& travel, const Timing& timing, double time_seconds,
                       LocalPose& pose) {
    RIGSCOPE_ASSERT(is_index_of(travel.bone, pose.bones));
    const double runs = finished_runs(timing, clip.duration_seconds, time_seconds);
    BoneTransform& root = pose.bones[travel.bone];
    root.translation = after_runs(travel, runs, root.translation);
    if (travel.turn_radians != 0)
        root.rotation = turn_by(travel, runs * travel.turn_radians) * root.rotation;
}

void remove_travel(const Clip& clip, const Travel& travel, double clip_seconds, LocalPose& pose) {
    RIGSCOPE_ASSERT(is_index_of(travel.bone, pose.bones));
    glm::vec3& position = pose.bones[travel.bone].translation;
    if (!travel.wanders) {
        position -= travel.distance * static_cast<float>(clip_seconds / clip.duration_seconds);
    } else if (const Track* const track = translation_track(clip, travel.bone)) {
        const glm::vec3 start = sample_track(*track, 0);
        position -= travel.flatten * (position - start);
    }
}

void carry_travel(const Program& program, const ClipLibrary& library, CarriedTravel& carried) {
    carried.bone = none;
    carried.offsets.clear();
    carried.turns.clear();
    if (program.in_place)
        return;

    // The leader is the clip that has the travelling bone just now. A cut clip that leaves that bone alone, such as
    // a wave during a walk, does not take the lead: the walk goes on beneath it, and the next step sets out from there.
    RunningClip leader = running_clip(program.clip, program.timing, program, library);
    const Travel* travel = nullptr;
    glm::vec3 offset(0);
    glm::quat turn = no_rotation;
    for (const Step& step : program.sequence) {
        if (travel == nullptr && leader.travel.bone != none) {
            travel = &travel_in(program, library.clips[leader.clip]);
            carried.bone = travel->bone;
        }
        const RunningClip next = running_clip(step.clip, clip_timing(step, library), program, library);
        if (travel == nullptr) {
            leader = next;
        } else if (takes_bone(step, travel->bone, library)) {
            const glm::vec3 arrived = turn * arrival(leader, travel->bone, step.timing.start_seconds, library);
            turn = turn_by(*travel, heading_after(leader, travel->bone, step.timing.start_seconds, library)) * turn;
            const glm::vec3 sets_out = turn * position_in(step.clip, travel->bone, 0, library);
            offset += travel->flatten * (arrived - sets_out);
            leader = next;
        }
        carried.offsets.push_back(offset);
        carried.turns.push_back(turn);
    }
}

} // namespace rigscope
