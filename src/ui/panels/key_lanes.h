#pragma once

#include "ui/controls.h"
#include "ui/key_selection.h"
#include "ui/panels/time_axis.h"

namespace rigscope::ui {

/// The user's keys under the ruler, a lane for each bone and morph, to pick, drag, copy and stretch.
class KeyLanes {
public:
    /// 0 while the clip has no such keys.
    static float height(const Scene& scene);

    /// The keys take the pointer, so this goes before the ruler's own button.
    void draw(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection, const TimeAxis& axis,
              float top);

private:
    struct Drawing;
    enum class Drag : uint8_t { None, Keys, End };

    void draw_key(const Drawing& drawing, const KeyLane& lane, double frame, Ease ease);
    void draw_span(const Drawing& drawing);
    void follow_drag(const Drawing& drawing, double grabbed_frame, Drag kind);
    /// Where a selected key would be if the drag ended now.
    double dragged_frame(const KeySelection& selection, double frame) const;

    Drag drag_ = Drag::None;
    double dragged_frames_ = 0;
};

/// What can be done to the selected keys, as controls that fill the width.
void draw_key_actions(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection);

} // namespace rigscope::ui
