#include "pose/packed_clip.h"

#include "errors/assert.h"
#include "os/per_thread.h"
#include "pose/packed_angles.h"
#include "pose/sample.h"
#include "pose/vectorized.h"

#include <algorithm>
#include <iterator>

namespace rigscope {
namespace {

using vectorized::lanes;

/// In the order of `Frames::moved`.
constexpr std::array vector_channels{Channel::Translation, Channel::Scale, Channel::Origin};
constexpr std::array vector_members{&BoneTransform::translation, &BoneTransform::scale, &BoneTransform::origin};

size_t padded(size_t count) {
    return (count + lanes - 1) / lanes * lanes;
}

/// Merges the tracks' times while the frames stay within a few times the size of the tracks. Those with the fewest
/// samples come first, and the others are moved to `loose`.
std::vector<double> share_times(std::vector<const Track*>& tracks, std::vector<const Track*>& loose) {
    constexpr size_t always_affordable = 1 << 18; // samples
    size_t samples = 0;
    for (const Track* track : tracks)
        samples += track->values.size();
    const size_t most_frames = std::max(6 * samples, always_affordable) / std::max<size_t>(tracks.size(), 1);
    std::ranges::stable_sort(tracks, {}, [](const Track* track) { return track->values.size(); });

    std::vector<double> times;
    std::vector<double> merged;
    std::vector<const Track*> kept;
    for (const Track* track : tracks) {
        merged.clear();
        std::ranges::set_union(times, track->times_seconds, std::back_inserter(merged));
        (merged.size() <= most_frames ? kept : loose).push_back(track);
        if (merged.size() <= most_frames)
            times.swap(merged);
    }
    std::ranges::sort(kept); // the clip's order, which is the bones'
    tracks = std::move(kept);
    return times;
}

std::vector<glm::vec4> values_at(const Track& track, const std::vector<double>& times) {
    if (track.times_seconds == times)
        return track.values;
    std::vector<glm::vec4> values(times.size());
    std::ranges::transform(times, values.begin(), [&](double time) { return sample_track(track, time); });
    return values;
}

/// The frame at or before the time. Even frames need no search.
size_t frame_before(const std::vector<double>& times, double time) {
    const size_t last = times.size() - 1;
    if (!(time > times[0]) || time >= times[last])
        return time >= times[last] ? last : 0;
    const size_t guess = std::min(
        static_cast<size_t>((time - times[0]) / (times[last] - times[0]) * static_cast<double>(last)), last - 1);
    if (times[guess] <= time && time < times[guess + 1])
        return guess;
    return static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
}

} // namespace

PackedClip::Frames PackedClip::pack(const Clip& clip) {
    Frames frames;
    std::vector<const Track*> tracks;
    for (const Track& track : clip.tracks)
        (track.channel <= Channel::Origin && !track.angles ? tracks : frames.loose).push_back(&track);
    frames.angles = std::make_shared<const PackedAngles>(frames.loose);
    frames.times_seconds = share_times(tracks, frames.loose);

    const size_t rotations = std::ranges::count(tracks, Channel::Rotation, &Track::channel);
    frames.rotation_size = 4 * padded(rotations);
    frames.frame_size = frames.rotation_size + padded(3 * (tracks.size() - rotations) + 1);
    frames.numbers.assign(frames.frame_size * frames.times_seconds.size(), 0.5F); // which pads with unit quaternions
    std::ranges::stable_sort(tracks, {}, &Track::channel);
    size_t vectors = 0;
    for (const Track* track : tracks) {
        const bool turns = track->channel == Channel::Rotation;
        const size_t slot = turns ? frames.rotated.size() : vectors++;
        const size_t kind = std::ranges::find(vector_channels, track->channel) - vector_channels.begin();
        (turns ? frames.rotated : frames.moved.at(kind)).push_back(track->target);
        size_t at = turns ? slot / lanes * 4 * lanes + slot % lanes : frames.rotation_size + 3 * slot;
        glm::vec4 previous(0);
        for (const glm::vec4& value : values_at(*track, frames.times_seconds)) {
            previous = turns && glm::dot(value, previous) < 0 ? -value : value;
            for (int i = 0; i < (turns ? 4 : 3); ++i)
                frames.numbers[at + i * (turns ? lanes : 1)] = previous[i];
            at += frames.frame_size;
        }
    }
    return frames;
}

void PackedClip::sample(double time_seconds, LocalPose& pose) const {
    std::call_once(packed_, [&] {
        RIGSCOPE_ASSERT(has_room_for(*clip_, pose)); // only once, since it takes a pass over the tracks
        frames_ = pack(*clip_);
    });
    const double time = std::clamp(time_seconds, 0.0, clip_->duration_seconds);
    frames_.angles->sample(time, pose);
    for (const Track* track : frames_.loose)
        apply_track(*track, time, pose);
    const std::vector<double>& times = frames_.times_seconds;
    if (times.empty())
        return;

    const size_t frame = frame_before(times, time);
    const bool between = time > times[frame] && frame + 1 < times.size();
    const float fraction = between ? static_cast<float>((time - times[frame]) / (times[frame + 1] - times[frame])) : 0;
    const float* const from = &frames_.numbers[frame * frames_.frame_size];
    const float* const to = between ? from + frames_.frame_size : from;
    auto& rotations = os::per_thread<std::vector<glm::vec4>, struct Rotations>();
    rotations.resize(std::max({rotations.size(), frames_.rotation_size / 4, size_t{1}}));
    vectorized::slerp(from, to, fraction, {&rotations[0].x, frames_.rotation_size});
    BoneTransform* const bones = pose.bones.data();
    const glm::vec4* next = rotations.data();
#pragma GCC unroll 4
    for (const int bone : frames_.rotated)
        bones[bone].rotation = to_rotation(*next++);

    size_t at = frames_.rotation_size;
    for (size_t kind = 0; kind < vector_members.size(); at += 3 * frames_.moved.at(kind++).size())
        vectorized::lerp(from + at, to + at, fraction, frames_.moved.at(kind), bones, vector_members.at(kind));
}

} // namespace rigscope
