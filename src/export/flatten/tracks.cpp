#include "export/flatten/tracks.h"

#include <algorithm>

namespace rigscope::flat {
namespace {

void append_sample(Track& track, const glm::vec4& usual, double time, glm::vec4 value) {
    std::vector<glm::vec4>& values = track.values;
    // For engines that do not take the shorter arc.
    if (track.channel == Channel::Rotation && glm::dot(value, values.empty() ? usual : values.back()) < 0)
        value = -value;
    if (values.size() >= 2 && value == values.back() && value == values[values.size() - 2]) {
        track.times_seconds.back() = time;
    } else {
        track.times_seconds.push_back(time);
        values.push_back(value);
    }
}

glm::vec4 as_track_value(float number) {
    return {number, 0, 0, 0};
}

} // namespace

void TrackRecorder::add(double time_seconds, const LocalPose& pose) {
    size_t next = 0;
    const auto record = [&](int target, Channel channel, const glm::vec4& usual, const glm::vec4& value) {
        if (next == recordings_.size())
            recordings_.push_back({{target, channel}, usual});
        append_sample(recordings_[next++].track, usual, time_seconds, value);
    };
    for (size_t i = 0; i < targets_.bones.size(); ++i) {
        const int target = targets_.bones[i];
        const Bone& bone = model_.bones[target];
        for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale})
            record(target, channel, channel_value(bone.rest, channel), channel_value(pose.bones[i], channel));
        if (i < pose.visible.size())
            record(target, Channel::Visibility, as_track_value(bone.visible ? 1 : 0), as_track_value(pose.visible[i]));
    }
    for (int morph = targets_.first_morph; const float weight : pose.morph_weights) {
        record(morph, Channel::MorphWeight, as_track_value(model_.morphs[morph].default_weight),
               as_track_value(weight));
        ++morph;
    }
}

void TrackRecorder::move_tracks_to(Clip& clip) && {
    for (auto& [track, usual] : recordings_) {
        if (std::ranges::count(track.values, usual) < std::ssize(track.values))
            clip.tracks.push_back(std::move(track));
    }
}

bool finish_tracks(std::span<const int> new_morphs, const Model& model, Clip& clip) {
    for (Track& track : clip.tracks) {
        if (track.channel == Channel::MorphWeight)
            track.target = new_morphs[track.target];
    }
    const size_t dropped = std::erase_if(clip.tracks, [](const Track& track) { return track.target == none; });
    const auto moves = [](const Track& track) { return track.channel != Channel::Visibility; };
    if (std::ranges::none_of(clip.tracks, moves)) {
        Track& still = clip.tracks.emplace_back(Track{0, Channel::Translation, {0}});
        if (clip.duration_seconds > 0)
            still.times_seconds.push_back(clip.duration_seconds);
        still.values.assign(still.times_seconds.size(), channel_value(model.bones[0].rest, Channel::Translation));
    }
    std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    return dropped > 0;
}

} // namespace rigscope::flat
