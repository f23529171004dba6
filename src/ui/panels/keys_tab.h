#pragma once

#include "ui/controls.h"
#include "ui/key_selection.h"

namespace rigscope::ui {

/// The keys, events and repairs of the clip that plays, and the making of a new one.
class KeysTab {
public:
    void draw(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection);

private:
    void draw_new_clip(const Shown& shown, Controls& controls);
    void draw_events(const Shown& shown, Controls& controls, const KeyedClip& keyed);

    // What has been typed for the next of each.
    std::string clip_name_;
    double clip_frames_ = 30;
    std::string event_name_;
};

/// The frames that a repair would take: the played range or, without one, a few around the playhead.
FrameRange frames_to_repair(const Scene& scene, const KeyedClip& keyed);

} // namespace rigscope::ui
