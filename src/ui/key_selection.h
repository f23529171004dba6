#pragma once

#include "revise/keys.h"
#include "scene/keyed_clip.h"
#include "session/call.h"

namespace rigscope::ui {

/// One lane of keys under the ruler: those of a bone, of a morph or, with neither, all.
struct KeyLane {
    int bone = none;
    int morph = none;

    bool operator==(const KeyLane&) const = default;
};

/// The keys that the user has picked on the timeline.
struct KeySelection {
    SharedModel model; ///< that the indices are of
    int clip = none;
    KeyLane lane;
    FrameRange frames; ///< as the clip shows them
};

/// Of the lane's keys within these frames, by the frames that the clip shows.
std::map<double, Ease> keys_in_lane(const KeyedClip& keyed, const KeyLane& lane, const FrameRange& shown_frames);
/// Empty if the selection is of another clip, or its keys are gone.
std::map<double, Ease> selected_keys(const Scene& scene, const std::optional<KeySelection>& selection);

std::string title_of(const KeyLane& lane, const Model& model);

/// A call of one of the operations that take FIRST LAST, perhaps one more word, and then the bone or morph.
Call call_on_keys(const char* operation, const KeySelection& selection, const std::string& word = {});

} // namespace rigscope::ui
