#pragma once

#include "revise/revision.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

// Reading and rearranging the keys of a Revision.
namespace rigscope {

/// Angles are mixed axis by axis, so that keys 720° apart turn a wheel twice.
BoneEdit offset_between(const BoneEdit& from, const BoneEdit& to, float share);
inline float offset_between(float from, float to, float share) {
    return std::lerp(from, to, share);
}

/// The first and the last key hold. Without keys there is no offset.
template <typename Offset>
Offset offset_at(const std::vector<Keyframe<Offset>>& keys, double frame) {
    if (keys.empty())
        return {};
    const auto next = std::ranges::upper_bound(keys, frame + same_frame, {}, &Keyframe<Offset>::frame);
    if (next == keys.begin())
        return next->offset;
    const Keyframe<Offset>& key = *std::prev(next);
    if (next == keys.end() || key.ease == Ease::Stepped || frame < key.frame + same_frame)
        return key.offset;
    const double share = (frame - key.frame) / (next->frame - key.frame);
    return offset_between(key.offset, next->offset,
                          static_cast<float>(key.ease == Ease::Eased ? share * share * (3 - 2 * share) : share));
}

/// The key at this frame. A new one has no offset, and goes on as the key before it does.
template <typename Offset>
Keyframe<Offset>& key_at(std::vector<Keyframe<Offset>>& keys, double frame) {
    const auto place = std::ranges::lower_bound(keys, frame - same_frame, {}, &Keyframe<Offset>::frame);
    if (place != keys.end() && place->frame <= frame + same_frame)
        return *place;
    return *keys.insert(place, {frame, {}, place == keys.begin() ? Ease::Eased : std::prev(place)->ease});
}

/// The keys within a range, of some bones and morphs or, if it names none, of all.
struct KeyChoice {
    FrameRange frames;
    std::set<int> bones;
    std::set<int> morphs;

    bool operator==(const KeyChoice&) const = default;
    bool covers(double frame) const { return frame > frames.first - same_frame && frame < frames.last + same_frame; }
};

/// The frames of the chosen keys, each once, with the ease of one key there.
std::map<double, Ease> chosen_frames(const Revision& revision, const KeyChoice& choice);

using NewFrame = std::function<double(double)>;

// A key that lands on another takes its place.
void move_keys(Revision& revision, const KeyChoice& choice, const NewFrame& new_frame);
void copy_keys(Revision& revision, const KeyChoice& choice, const NewFrame& new_frame);
void delete_keys(Revision& revision, const KeyChoice& choice);
void ease_keys(Revision& revision, const KeyChoice& choice, Ease ease);

} // namespace rigscope
