#pragma once

#include "ui/findings.h"
#include "ui/panels/curve_view.h"
#include "ui/panels/key_lanes.h"

namespace rigscope::ui {

/// The transport controls, and a ruler to scrub with the keys, the findings, the clips' lanes, the curves and the
/// feet's contacts under it.
class Timeline {
public:
    void draw(const Shown& shown, Controls& controls, TimelineLook& look, const Findings& findings);
    /// At a display scale of 1. It grows with what there is to show.
    float least_height() const { return least_height_; }

private:
    enum class Drag : uint8_t { Playhead, Range };

    void draw_ruler(const Shown& shown, Controls& controls, TimelineLook& look, const Clip& timeline,
                    const Findings& findings);
    void handle_drag(const Scene& scene, Controls& controls, const TimeAxis& axis);
    void draw_keys(const Scene& scene, const TimeAxis& axis);

    CurveView curves_;
    KeyLanes key_lanes_;
    float least_height_ = 0;
    Drag drag_ = Drag::Playhead;
    double range_anchor_seconds_ = 0; ///< the end of the range that is not being dragged
    bool was_playing_ = false;        ///< before the scrub that is going on

    // The keys are listed again only when one of these changes.
    std::tuple<Program, const ClipLibrary*, int, double> keys_of_;
    std::vector<double> key_times_;
};

/// Whether the timeline has anything to offer.
bool is_animated(const Scene& scene);

} // namespace rigscope::ui
