#include "ui/panels/curve_view.h"

#include "scene/laps.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr int curve_steps = 480;
constexpr float curve_choice_width = 192;

} // namespace

float CurveView::legend_width() {
    return px(curve_choice_width + 52);
}

void CurveView::sample(const Shown& shown, const TimeRange& range) {
    const Instance& instance = shown.instance();
    const Program program = program_in_lap(instance, shown.scene().clock);
    const int bone = shown.selected_bone();
    if (sampled_.library.lock() == instance.library && sampled_.bone == bone && sampled_.kind == kind_ &&
        sampled_.range == range && sampled_.program == program)
        return;
    sampled_ = {program, instance.library, bone, kind_, range};
    samples_ = sample_curves(program, *instance.library, bone, kind_, range, curve_steps);
    scale_ = scale_for(samples_, kind_, instance.library->body_bounds.diagonal());
}

float CurveView::y_of(float value, const TimeAxis& axis, float top) const {
    return glm::mix(axis.high.y - px(8), top + px(8), (value - scale_.low) / (scale_.high - scale_.low));
}

std::array<float, 3> CurveView::marked_values() const {
    const float clear = (scale_.high - scale_.low) / 4; // of the ends' numbers
    const bool shows_zero = scale_.low + clear <= 0 && scale_.high - clear >= 0;
    return {scale_.low, shows_zero ? 0 : (scale_.low + scale_.high) / 2, scale_.high};
}

std::string CurveView::with_unit(float value) const {
    if (sampled_.kind == CurveKind::Rotation)
        return compact_number(std::round(value * 10) / 10) + "°";
    return compact_number(value) + (sampled_.kind == CurveKind::Scale ? "×" : "");
}

glm::vec3 CurveView::value_at_playhead(const Shown& shown) const {
    const double now = shown.scene().clock.time_seconds;
    const auto [first, last] = sampled_.range;
    const auto nearest = static_cast<size_t>(std::clamp((now - first) / (last - first), 0.0, 1.0) * curve_steps);
    return curve_value(sampled_.program, *shown.instance().library, sampled_.bone, sampled_.kind, now,
                       samples_[nearest]);
}

void CurveView::draw(const Shown& shown, const TimeAxis& axis, float top) {
    if (!shown.has_selection())
        return;
    sample(shown, axis.shown);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const float value : marked_values()) {
        const float y = std::floor(y_of(value, axis, top));
        draw.AddLine({axis.low.x, y}, {axis.high.x, y}, value == 0 ? color::faint : color::control);
    }
    for (int component = 0; component < 3; ++component) {
        for (int step = 0; step <= curve_steps; ++step) {
            const double share = static_cast<double>(step) / curve_steps;
            draw.PathLineTo({axis.x_of(std::lerp(axis.shown.first_seconds, axis.shown.last_seconds, share)),
                             y_of(samples_[step][component], axis, top)});
        }
        draw.PathStroke(packed(axis_colors.at(component)), 0, px(1.6F));
    }
    probe::mark("curve_view", {axis.low.x, top}, axis.high);
}

void CurveView::draw_legend(const Shown& shown, const TimeAxis& axis, float top) {
    const float line = ImGui::GetTextLineHeight();
    const float width = px(curve_choice_width);
    glm::vec2 place(axis.low.x - legend_width(), axis.low.y + px(3));
    if (!shown.has_selection()) {
        draw_text(place, axis.low.x, color::dim, "Select a bone to see its curves.");
        return;
    }
    for (const float value : marked_values()) {
        const std::string number = with_unit(value);
        draw_text({axis.low.x - px(4) - text_width(number), y_of(value, axis, top) - line / 2}, axis.low.x, color::dim,
                  number);
    }
    draw_text(place, axis.low.x, color::text,
              cut_in_the_middle(shown.instance().model->bones[shown.selected_bone()].name, legend_width() - px(8)));
    place.y += line + px(4);
    ImGui::SetCursorScreenPos(im(place));
    if (auto kind = static_cast<int>(kind_); segmented("curves", {"Position", "Rotation", "Scale"}, kind, width))
        kind_ = static_cast<CurveKind>(kind);
    place.y += ImGui::GetFrameHeight() + px(4);
    const glm::vec3 value = value_at_playhead(shown);
    for (int component = 0; component < 3; ++component, place.y += line) {
        draw_text(place, axis.low.x, packed(axis_colors.at(component)), std::array{"X", "Y", "Z"}.at(component));
        draw_text(place + glm::vec2(px(18), 0), place.x + width, color::text, with_unit(value[component]));
    }
}

} // namespace rigscope::ui
