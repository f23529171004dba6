#include "revise/bake_keys.h"

#include "drivers/poser.h"
#include "revise/keys.h"

#include <bit>

namespace rigscope {
namespace {

/// An eased turn of 90° in so many straight pieces is off by 0.02° at most.
constexpr double pieces_between_keys = 64;
/// How long a stepped key takes to jump. It is what import gives a file's own.
constexpr double jump_seconds = 1e-5;

/// The times within `frames` at which samples must stand, for straight lines between them to follow the keys.
template <typename Offset>
std::set<double> times_for_keys(const std::vector<Keyframe<Offset>>& keys, const Clip& clip, const FrameRange& frames) {
    std::set<double> times;
    const auto add_range = [&](double first, double last, int pieces) {
        add_frame_times(clip, {std::max(first, frames.first), std::min(last, frames.last)}, pieces, times);
    };
    // An offset that holds still needs samples too, if it is a move along axes that the clip turns.
    const auto add_hold = [&](const Offset& offset, double first, double last) {
        if (offset != Offset{})
            add_range(first, last, 1);
    };
    add_hold(keys.front().offset, frames.first, keys.front().frame);
    add_hold(keys.back().offset, keys.back().frame, frames.last);
    for (size_t i = 1; i < keys.size(); ++i) {
        const Keyframe<Offset>& from = keys[i - 1];
        const Keyframe<Offset>& to = keys[i];
        if (from.offset == to.offset) {
            add_hold(from.offset, from.frame, to.frame);
        } else if (from.ease == Ease::Stepped) {
            const double last_held = to.frame - std::max(jump_seconds * clip.frame_rate, 2 * same_frame);
            add_hold(from.offset, from.frame, last_held);
            add_range(last_held, to.frame, 1);
        } else {
            const double pieces = std::ceil(pieces_between_keys / std::max(to.frame - from.frame, 0.25));
            add_range(from.frame, to.frame, static_cast<int>(std::bit_ceil(static_cast<unsigned>(pieces))));
        }
    }
    return times;
}

/// So that the timeline shows them, and stepping from key to key stops there.
template <typename Offset>
void note_key_times(const std::vector<Keyframe<Offset>>& keys, const Clip& clip, const FrameRange& frames,
                    Track& track) {
    std::set<float> times(track.key_times_seconds.begin(), track.key_times_seconds.end());
    for (const Keyframe<Offset>& key : keys) {
        if (KeyChoice{frames}.covers(key.frame))
            times.insert(static_cast<float>(clip.time_of(key.frame)));
    }
    track.key_times_seconds.assign(times.begin(), times.end());
}

bool has_world_part(const BoneEdit& edit) {
    return edit.in(Space::World) != SpaceEdit{};
}

bool changes_channel(const BoneEdit& offset, Channel channel) {
    if (channel == Channel::Scale || channel == Channel::Origin)
        return offset.scale != glm::vec3(1);
    return std::ranges::any_of(offset.spaces, [&](const SpaceEdit& part) {
        return (channel == Channel::Rotation ? part.turn_degrees : part.move) != glm::vec3(0);
    });
}

/// The bone's transform with the offset. Only a world part needs the rest of the skeleton.
BoneTransform offset_bone(const WorkingClip& working, int bone, const BoneEdit& offset, double time, Pose& pose) {
    if (!has_world_part(offset)) {
        BoneTransform transform = working.start_pose.bones[bone];
        for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin}) {
            if (const Track* const track = working.track(bone, channel))
                set_channel(transform, channel, sample_track(*track, time));
        }
        apply_edits({{0, offset}}, {&transform, 1});
        return transform;
    }
    const BoneEdits edits{{bone, offset}};
    const Limits no_limits;
    working.pose_at(time, pose);
    apply_edits(edits, pose.local.bones);
    Poser(working.model.bones, no_limits, pose).settle(edits);
    return pose.local.bones[bone];
}

void bake_bone(int bone, const std::vector<BoneKey>& keys, const FrameRange& frames, WorkingClip& working) {
    const std::set<double> times = times_for_keys(keys, working.clip, frames);
    std::vector<Track> tracks; // each is made from the bone as it was
    Pose pose;
    for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin}) {
        const Track before = working.track_or_still(bone, channel);
        const bool changes =
            std::ranges::any_of(keys, [&](const BoneKey& key) { return changes_channel(key.offset, channel); });
        if (changes && (channel != Channel::Origin || before.values != std::vector{glm::vec4(0)}))
            tracks.push_back(resampled(before, times, [&](double time, const glm::vec4& value) {
                const BoneEdit offset = offset_at(keys, working.clip.frame_at(time));
                return offset == BoneEdit{} ? value
                                            : channel_value(offset_bone(working, bone, offset, time, pose), channel);
            }));
    }
    if (tracks.empty())
        tracks.push_back(working.track_or_still(bone, Channel::Rotation));
    for (Track& track : tracks) {
        note_key_times(keys, working.clip, frames, track);
        working.put(std::move(track));
    }
}

void bake_morph(int morph, const std::vector<MorphKey>& keys, const FrameRange& frames, WorkingClip& working) {
    const Clip& clip = working.clip;
    Track track = resampled(working.track_or_still(morph, Channel::MorphWeight), times_for_keys(keys, clip, frames),
                            [&](double time, const glm::vec4& value) {
                                return value + glm::vec4(offset_at(keys, clip.frame_at(time)), 0, 0, 0);
                            });
    note_key_times(keys, clip, frames, track);
    working.put(std::move(track));
}

/// The angles of one turn after another, nearest to the sum of theirs.
glm::vec3 degrees_of_both(const glm::vec3& first, const glm::vec3& second) {
    if (first == glm::vec3(0) || second == glm::vec3(0))
        return first + second;
    const glm::dvec3 degrees = to_euler_degrees(from_euler_degrees(first) * from_euler_degrees(second), first + second);
    return glm::round(degrees * 1e5) / 1e5 + 0.0; // adding 0 turns -0 into 0
}

} // namespace

void bake_keys(const Revision& revision, const FrameRange& frames, WorkingClip& working) {
    for (const auto& [bone, keys] : revision.bone_keys) { // parents come first, as world parts need
        if (!keys.empty())
            bake_bone(bone, keys, frames, working);
    }
    for (const auto& [morph, keys] : revision.morph_keys) {
        if (!keys.empty())
            bake_morph(morph, keys, frames, working);
    }
}

BoneEdit combined_offset(const BoneEdit& offset, const BoneEdit& edit, const glm::quat& rotation_before_edit) {
    if (offset == BoneEdit{})
        return edit;
    BoneEdit both = offset;
    SpaceEdit& local = both.in(Space::Local);
    SpaceEdit& parent = both.in(Space::Parent);
    local.turn_degrees = degrees_of_both(local.turn_degrees, edit.in(Space::Local).turn_degrees);
    if (const SpaceEdit& added = edit.in(Space::Parent); !has_world_part(offset)) {
        parent.turn_degrees = degrees_of_both(added.turn_degrees, parent.turn_degrees);
    } else if (added.turn_degrees != glm::vec3(0)) { // it must come after the world part, as only a local turn can
        const glm::quat turned = rotation_before_edit * edit.in(Space::Local).turn();
        const glm::dquat as_local(glm::conjugate(turned) * added.turn() * turned);
        local.turn_degrees = degrees_of_both(local.turn_degrees, to_euler_degrees(as_local));
    }
    parent.move += edit.in(Space::Parent).move + rotation_before_edit * edit.in(Space::Local).move;
    both.scale *= edit.scale;
    return both;
}

BoneEdits without_world_parts(const Skeleton& bones, const BoneEdits& edits, const Pose& unedited) {
    Pose pose = unedited;
    const Limits no_limits;
    apply_edits(edits, pose.local.bones);
    Poser(bones, no_limits, pose).settle(edits);
    BoneEdits local = edits;
    for (auto& [bone, edit] : local) {
        if (!has_world_part(edit))
            continue;
        const BoneTransform& before = unedited.local.bones[bone];
        const BoneTransform& after = pose.local.bones[bone];
        const bool turns = changes_channel(edit, Channel::Rotation);
        edit.spaces = {};
        if (turns)
            edit.in(Space::Local).turn_degrees =
                to_euler_degrees(glm::dquat(glm::conjugate(before.rotation) * after.rotation));
        edit.in(Space::Parent).move = after.translation - before.translation;
    }
    return local;
}

} // namespace rigscope
