#include "import/frames.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope {

void add_frame_tracks(int bone, std::span<const BoneFrame> frames, DraftClip& clip) {
    if (frames.empty())
        return;
    for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale}) {
        std::vector<std::pair<double, glm::vec4>> keys;
        keys.reserve(frames.size());
        for (const BoneFrame& frame : frames)
            keys.emplace_back(frame.tick, channel_value(frame.transform, channel));
        // The rotation keeps a key on every frame, for the timeline.
        if (channel != Channel::Rotation &&
            std::ranges::all_of(keys, [&](const auto& key) { return key.second == keys[0].second; }))
            keys.resize(1);
        clip.tracks.push_back(linear_track(bone, channel, std::move(keys)));
    }
}

DraftClip clip_of_frames(std::string name, size_t frame_count, double frame_rate, Draft& draft) {
    if (!(frame_rate > 0) || !std::isfinite(frame_rate)) {
        frame_rate = 30;
        if (frame_count > 1)
            draft.warn("tick-rate-inferred",
                       std::format("{} states no valid frame rate, and plays at 30 frames a second",
                                   name.empty() ? std::string("the clip") : std::format("clip '{}'", name)));
    }
    return {.name = std::move(name),
            .last_tick = static_cast<double>(std::max<size_t>(frame_count, 1) - 1),
            .ticks_per_second = frame_rate,
            .frame_rate = frame_rate};
}

} // namespace rigscope
