#pragma once

#include "scene/curves.h"
#include "ui/controls.h"
#include "ui/desk.h"
#include "ui/panels/time_axis.h"

namespace rigscope::ui {

/// The selected bone's animated position, rotation or scale over the timeline, without the user's edits.
class CurveView {
public:
    /// The room that the legend needs left of the time axis, where the playhead never goes.
    static float legend_width();

    /// The curves, from `top` to the axis's bottom.
    void draw(const Shown& shown, const TimeAxis& axis, float top);
    /// After them: the bone, the choice of kind, the values at the playhead, and the scale's numbers.
    void draw_legend(const Shown& shown, const TimeAxis& axis, float top);

private:
    struct Subject {
        Program program;
        std::weak_ptr<const ClipLibrary> library;
        int bone = none;
        CurveKind kind = CurveKind::Position;
        TimeRange range;
    };

    void sample(const Shown& shown, const TimeRange& range);
    float y_of(float value, const TimeAxis& axis, float top) const;
    /// The ends of the scale, and zero or else the middle.
    std::array<float, 3> marked_values() const;
    std::string with_unit(float value) const;
    glm::vec3 value_at_playhead(const Shown& shown) const;

    CurveKind kind_ = CurveKind::Rotation;
    Subject sampled_;
    std::vector<glm::vec3> samples_;
    CurveScale scale_;
};

} // namespace rigscope::ui
