#include "ui/panels/program_lanes.h"

#include "scene/laps.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"
#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

struct Bar {
    int lane = 0;
    int clip = none;
    double first_seconds = 0;
    double last_seconds = 0;
    double transition_seconds = 0;
    int step = none;
    int layer = none;
    bool faint = false;
};

float lane_height() {
    return std::round(ImGui::GetTextLineHeight() + px(3));
}

std::vector<Bar> bars_of(const Instance& instance, double end) {
    const Program& program = instance.setup.program;
    const ClipLibrary& library = *instance.library;
    const auto until = [&](size_t step) {
        return step < program.sequence.size() ? program.sequence[step].timing.start_seconds : end;
    };
    const bool any_solo = std::ranges::any_of(program.layers, &Layer::solo);
    std::vector<Bar> bars{{.clip = program.clip, .last_seconds = until(0), .faint = any_solo}};
    for (int i = 0; i < std::ssize(program.sequence); ++i)
        bars.push_back({0, program.sequence[i].clip, until(i), until(i + 1),
                        transition_seconds(program.sequence[i], library), i, none, any_solo});
    for (int i = 0; i < std::ssize(program.layers); ++i) {
        const Layer& layer = program.layers[i];
        bars.push_back({i + 1, layer.clip, layer.timing.start_seconds,
                        layer.timing.loop == LoopMode::Once ? end_seconds(layer.clip, layer.timing, library) : end, 0,
                        none, i, any_solo ? !layer.solo : layer.muted});
    }
    return bars;
}

std::pair<glm::vec2, glm::vec2> corners_of(const Bar& bar, const TimeAxis& axis, float top) {
    const float y = top + lane_height() * static_cast<float>(bar.lane);
    const float left = std::clamp(axis.x_of(bar.first_seconds), axis.low.x, axis.high.x);
    return {{left, y},
            {std::max(std::min(axis.x_of(bar.last_seconds) - 1, axis.high.x), left + 2), y + lane_height() - px(2)}};
}

ImU32 tint_of(const Bar& bar) {
    if (bar.faint)
        return color::control;
    return bar.layer == none ? IM_COL32(58, 96, 156, 255) : IM_COL32(48, 120, 104, 255);
}

Timing timing_of(const Bar& bar, const Program& program, const ClipLibrary& library) {
    if (bar.layer != none)
        return program.layers[bar.layer].timing;
    return bar.step != none ? clip_timing(program.sequence[bar.step], library) : program.timing;
}

/// So that a dragged step keeps its place in the sequence.
double between_neighbours(const std::vector<Step>& sequence, int step, double seconds) {
    const double earliest = step > 0 ? sequence[step - 1].timing.start_seconds : 0;
    const double latest = step + 1 < std::ssize(sequence) ? sequence[step + 1].timing.start_seconds : HUGE_VAL;
    return std::min(std::max(seconds, earliest), latest);
}

} // namespace

float lanes_height(const Program& program) {
    return program.sequence.empty() && program.layers.empty()
               ? 0
               : lane_height() * static_cast<float>(program.layers.size() + 1);
}

void drag_lanes(const Shown& shown, Controls& controls, const TimeAxis& axis, float top) {
    // Moving a bar may change the timeline's length, so the drag keeps the scale that it began with.
    static double grabbed_start = 0;
    static double seconds_per_pixel = 0;
    const Program& program = shown.instance().setup.program;
    for (const Bar& bar : bars_of(shown.instance(), axis.clip.duration_seconds)) {
        if (bar.step == none && bar.layer == none)
            continue;
        const auto [low, high] = corners_of(bar, axis, top);
        const std::string id =
            bar.step != none ? std::format("lane.step.{}", bar.step) : std::format("lane.layer.{}", bar.layer);
        ImGui::SetCursorScreenPos(im(low));
        ImGui::InvisibleButton(id.c_str(), im(high - low));
        probe::mark(id);
        if (ImGui::IsItemHovered() || ImGui::IsItemActive())
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        if (ImGui::IsItemActivated()) {
            grabbed_start = bar.first_seconds;
            seconds_per_pixel = axis.time_at(1) - axis.time_at(0);
            controls.show_tab("Clips");
        }
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0))
            continue;
        const double start = axis.clip.time_of(
            std::round(axis.clip.frame_at(grabbed_start + ImGui::GetMouseDragDelta().x * seconds_per_pixel)));
        const bool is_layer = bar.layer != none;
        const double allowed = is_layer ? start : between_neighbours(program.sequence, bar.step, start);
        if (allowed != bar.first_seconds)
            controls.set((is_layer ? shown.address_of("layers", bar.layer) : shown.address_of("sequence", bar.step)) +
                             ".start",
                         allowed);
    }
}

void draw_lanes(const Shown& shown, const TimeAxis& axis, float top) {
    const Instance& instance = shown.instance();
    if (lanes_height(instance.setup.program) == 0)
        return;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Program program = program_in_lap(instance, shown.scene().clock);
    for (const Bar& bar : bars_of(instance, axis.clip.duration_seconds)) {
        const auto [low, high] = corners_of(bar, axis, top);
        draw.AddRectFilled(im(low), im(high), tint_of(bar), px(3));
        const float ramp_end = std::clamp(axis.x_of(bar.first_seconds + bar.transition_seconds), low.x, high.x);
        draw.AddTriangleFilled(im(low), {ramp_end, low.y}, {low.x, high.y}, faded(color::well, 0.6F));
        if (bar.clip == none)
            continue;
        for (const double time : cycle_times(
                 timing_of(bar, program, *instance.library), instance.library->clips[bar.clip].clip->duration_seconds,
                 {axis.time_at(low.x), axis.time_at(high.x)}, static_cast<size_t>((high.x - low.x) / px(6)))) {
            const float x = std::floor(axis.x_of(time));
            draw.AddRectFilled({x - px(1), low.y}, {x + px(1), high.y}, color::well);
        }
    }
}

void draw_lane_names(const Shown& shown, const TimeAxis& axis, float top) {
    const Instance& instance = shown.instance();
    if (lanes_height(instance.setup.program) == 0)
        return;
    for (const Bar& bar : bars_of(instance, axis.clip.duration_seconds)) {
        const auto [low, high] = corners_of(bar, axis, top);
        const float ramp_end = std::max(axis.x_of(bar.first_seconds + bar.transition_seconds), low.x);
        const float left = std::min(ramp_end, (low.x + high.x) / 2) + px(5);
        const std::string name = cut_in_the_middle(
            bar.clip == none ? "Rest pose" : instance.library->clips[bar.clip].label, high.x - left - px(2));
        if (left + text_width(name) > high.x)
            continue;
        ImGui::GetWindowDrawList()->AddRectFilled({left - px(2), low.y}, {left + text_width(name) + px(2), high.y},
                                                  tint_of(bar));
        draw_text({left, low.y}, high.x, bar.faint ? color::dim : color::text, name);
    }
}

} // namespace rigscope::ui
