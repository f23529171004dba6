#include "ui/panels/timeline.h"

#include "scene/laps.h"
#include "scene/timeline.h"
#include "ui/panels/event_marks.h"
#include "ui/panels/program_lanes.h"
#include "ui/panels/review_marks.h"
#include "ui/panels/transport.h"
#include "ui/toolkit/widgets.h"
#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr float key_lane_height = 16;
constexpr float curves_height = 76;
constexpr float overview_height = 12;

/// The wheel zooms about the pointer, and the other buttons pan.
void move_view(std::optional<TimeRange>& zoomed, const TimeAxis& axis) {
    const ImGuiIO& io = ImGui::GetIO();
    const double whole = axis.clip.duration_seconds;
    const double length = axis.shown.last_seconds - axis.shown.first_seconds;
    const float wheel =
        ImGui::IsMouseHoveringRect(im(axis.low), im(axis.high)) && ImGui::IsWindowHovered() ? io.MouseWheel : 0;
    const float panned = ImGui::IsItemActive() && !io.MouseDown[ImGuiMouseButton_Left] ? io.MouseDelta.x : 0;
    if (wheel == 0 && panned == 0)
        return;
    const double wanted = std::clamp(length * std::pow(0.8, wheel), std::min(4 / axis.clip.frame_rate, whole), whole);
    const double fixed = axis.time_at(io.MousePos.x - panned);
    const double first = std::clamp(fixed - (axis.time_at(io.MousePos.x) - axis.shown.first_seconds) * wanted / length,
                                    0.0, whole - wanted);
    zoomed = wanted < whole ? std::optional(TimeRange{first, first + wanted}) : std::nullopt;
}

/// All of the timeline in a strip, with a thumb for the part that shows. A double click shows it all again.
void draw_overview(std::optional<TimeRange>& zoomed, const TimeAxis& axis, double playhead_seconds) {
    const double whole = axis.clip.duration_seconds;
    const TimeAxis strip{
        axis.clip, {0, whole}, {axis.low.x, axis.high.y + px(2)}, {axis.high.x, axis.high.y + px(overview_height)}};
    ImGui::SetCursorScreenPos(im(strip.low));
    ImGui::InvisibleButton("overview", im(strip.high - strip.low));
    probe::mark("overview");
    tooltip("The whole timeline. Drag to move along it; double-click to show it all.");

    const auto [first, last] = axis.shown;
    const double pointed = strip.time_at(ImGui::GetMousePos().x);
    static double grip = 0; // from the thumb's start; a press beside it takes its middle
    if (ImGui::IsItemActivated())
        grip = pointed >= first && pointed <= last ? pointed - first : (last - first) / 2;
    if (ImGui::IsItemActive()) {
        const double start = std::max(std::min(pointed - grip, whole - (last - first)), 0.0);
        zoomed = {start, start + last - first};
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        zoomed.reset();

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(strip.low), im(strip.high), color::well, px(4));
    draw.AddRectFilled({strip.x_of(first) - px(2), strip.low.y}, {strip.x_of(last) + px(2), strip.high.y},
                       ImGui::IsItemHovered() || ImGui::IsItemActive() ? color::dim : color::faint, px(4));
    const float x = strip.x_of(std::clamp(playhead_seconds, 0.0, whole));
    draw.AddLine({x, strip.low.y}, {x, strip.high.y}, color::accent, px(2));
}

void draw_range(const Scene& scene, const TimeAxis& axis) {
    if (!scene.play.range)
        return;
    const TimeRange range = played_range(scene.play, axis.clip);
    const float left = axis.x_of(range.first_seconds);
    const float right = axis.x_of(range.last_seconds);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(axis.low), {left, axis.high.y}, IM_COL32(0, 0, 0, 110));
    draw.AddRectFilled({right, axis.low.y}, im(axis.high), IM_COL32(0, 0, 0, 110));
    draw.AddRectFilled({left, axis.strip_bottom() - px(2)}, {right, axis.strip_bottom()}, color::selected);
    for (const float x : {left, right})
        draw.AddRectFilled({x - px(1.5F), axis.strip_bottom() - px(2)}, {x + px(1.5F), axis.high.y}, color::selected);
}

} // namespace

void Timeline::handle_drag(const Scene& scene, Controls& controls, const TimeAxis& axis) {
    const ImGuiIO& io = ImGui::GetIO();
    const TimeRange range = played_range(scene.play, axis.clip);
    const auto points_at = [&](double time) {
        return scene.play.range && io.MousePos.y > axis.strip_bottom() &&
               std::abs(axis.x_of(time) - io.MousePos.x) < px(6);
    };
    const bool at_an_end = points_at(range.first_seconds) || points_at(range.last_seconds);
    if (ImGui::IsItemHovered() && at_an_end)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    const double pointed = axis.pointed_time(!io.KeyShift);
    if (ImGui::IsItemActivated()) {
        was_playing_ = scene.clock.playing;
        drag_ = io.KeyCtrl || at_an_end ? Drag::Range : Drag::Playhead;
        range_anchor_seconds_ = io.KeyCtrl                      ? pointed
                                : points_at(range.last_seconds) ? range.first_seconds
                                                                : range.last_seconds;
    }
    if (ImGui::IsItemActive() && io.MouseDown[ImGuiMouseButton_Left]) {
        if (scene.clock.playing || scene.clock.time_seconds != pointed)
            controls.run("time", pointed);
        if (drag_ == Drag::Range && pointed != range_anchor_seconds_)
            controls.run("range", std::min(pointed, range_anchor_seconds_), std::max(pointed, range_anchor_seconds_));
    }
    if (ImGui::IsItemDeactivated() && was_playing_)
        controls.run("play");
}

void Timeline::draw_keys(const Scene& scene, const TimeAxis& axis) {
    const Instance& instance = *scene.active_instance();
    const std::tuple subject(program_in_lap(instance, scene.clock), instance.library.get(), scene.selected_bone,
                             axis.clip.duration_seconds);
    if (std::exchange(keys_of_, subject) != subject)
        key_times_ = selected_key_times(scene);

    const float y = axis.strip_bottom() + px(key_lane_height / 2 + 1);
    const float size = px(scene.selected_bone == none ? 3 : 4.5F);
    float last_x = -FLT_MAX;
    for (const double time : key_times_) {
        const float x = std::floor(axis.x_of(time)) + 0.5F;
        if (x < last_x + px(3) || x < axis.low.x || x > axis.high.x)
            continue;
        ImGui::GetWindowDrawList()->AddQuadFilled({x, y - size}, {x + size, y}, {x, y + size}, {x - size, y},
                                                  scene.selected_bone == none ? color::faint : color::edited);
        last_x = x;
    }
}

void Timeline::draw_ruler(const Shown& shown, Controls& controls, TimelineLook& look, const Clip& timeline,
                          const Findings& findings) {
    const Scene& scene = shown.scene();
    if (look.zoomed_range && look.zoomed_range->last_seconds > timeline.duration_seconds + 1e-9)
        look.zoomed_range.reset();
    const glm::vec2 taken(look.shows_curves ? CurveView::legend_width() : 0,
                          look.zoomed_range ? px(overview_height) : 0);
    const glm::vec2 low = vec(ImGui::GetCursorScreenPos()) + glm::vec2(taken.x, 0);
    const glm::vec2 size = glm::max(vec(ImGui::GetContentRegionAvail()) - taken, glm::vec2(px(40), px(30)));
    const TimeAxis axis{timeline, look.zoomed_range.value_or(TimeRange{0, timeline.duration_seconds}), low, low + size};
    const float lanes_top = axis.strip_bottom() + px(key_lane_height);
    const float events_top = lanes_top + lanes_height(shown.instance().setup.program);
    const float keys_top = events_top + event_lane_height(scene, axis);
    const float curves_top = keys_top + KeyLanes::height(scene);
    const TimeAxis curves_axis{timeline, axis.shown, low, axis.high - glm::vec2(0, px(contacts_height))};
    least_height_ = (curves_top + taken.y - ImGui::GetWindowPos().y) / px(1) + (look.shows_curves ? curves_height : 0) +
                    contacts_height + 10;

    ImGui::PushClipRect(im(axis.low), im(axis.high), true);
    axis.draw_ruler(scene.clock.time_seconds);
    draw_keys(scene, axis);
    draw_lanes(shown, axis, lanes_top);
    if (look.shows_curves)
        curves_.draw(shown, curves_axis, curves_top);
    draw_contacts(shown, findings, axis);
    draw_range(scene, axis);
    axis.draw_playhead(scene.clock.time_seconds);
    draw_lane_names(shown, axis, lanes_top);
    draw_finding_marks(shown, controls, findings, axis);
    drag_lanes(shown, controls, axis, lanes_top);
    draw_event_lane(shown, controls, axis, events_top);
    key_lanes_.draw(shown, controls, look.keys, axis, keys_top);
    ImGui::PopClipRect();
    if (look.shows_curves)
        curves_.draw_legend(shown, curves_axis, curves_top);
    if (look.zoomed_range)
        draw_overview(look.zoomed_range, axis, scene.clock.time_seconds);

    ImGui::SetCursorScreenPos(im(low));
    ImGui::InvisibleButton("ruler", im(size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    probe::mark("ruler");
    handle_drag(scene, controls, axis);
    move_view(look.zoomed_range, axis);
}

void Timeline::draw(const Shown& shown, Controls& controls, TimelineLook& look, const Findings& findings) {
    if (!is_animated(shown.scene()))
        return paragraph("This model has no clips. Drop an animation file on the window to borrow some, or make one on "
                         "the Keys tab.",
                         color::dim);
    draw_transport(shown, controls);
    if (const Clip timeline = timeline_of(shown.scene()); timeline.duration_seconds > 0)
        draw_ruler(shown, controls, look, timeline, findings);
}

bool is_animated(const Scene& scene) {
    return !scene.active_instance()->library->clips.empty() || timeline_of(scene).duration_seconds > 0;
}

} // namespace rigscope::ui
