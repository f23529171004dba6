#include "ui/panels/key_lanes.h"

#include "ui/toolkit/form.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr const char* key_menu = "key.menu";

float key_lane_pitch() {
    return std::round(ImGui::GetTextLineHeight() + px(2));
}

/// A few at most, so that the timeline stays small. The selected bone's is among them.
std::vector<KeyLane> lanes_of(const Revision& revision, int selected_bone) {
    std::vector<KeyLane> lanes;
    lanes.reserve(revision.bone_keys.size());
    for (const auto& [bone, keys] : revision.bone_keys)
        lanes.push_back({bone, none});
    for (const auto& [morph, keys] : revision.morph_keys)
        lanes.push_back({none, morph});
    const bool several = lanes.size() > 1;
    constexpr size_t most_lanes = 3;
    if (lanes.size() > most_lanes) {
        if (const auto selected = std::ranges::find(lanes, KeyLane{selected_bone, none});
            selected != lanes.end() && selected >= lanes.begin() + most_lanes)
            lanes[most_lanes - 1] = *selected;
        lanes.resize(most_lanes);
    }
    if (several)
        lanes.insert(lanes.begin(), KeyLane{});
    return lanes;
}

/// A circle is eased, a diamond linear and a square stepped.
void draw_key_shape(const glm::vec2& centre, Ease ease, ImU32 tint) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const auto& [size, fill] : {std::pair(px(6.5F), color::well), std::pair(px(5), tint)}) {
        if (ease == Ease::Eased)
            draw.AddCircleFilled(im(centre), size, fill);
        else if (ease == Ease::Linear)
            draw.AddNgonFilled(im(centre), size * 1.2F, fill, 4);
        else
            draw.AddRectFilled(im(centre - size * 0.9F), im(centre + size * 0.9F), fill);
    }
}

/// In the first gap between the keys that is wide enough.
void draw_lane_title(const std::string& title, std::span<const float> keys_x, const TimeAxis& axis, float y) {
    float left = axis.low.x + px(10);
    for (const float x : keys_x) {
        if (x - px(10) < left + text_width(title))
            left = std::max(left, x + px(12));
    }
    draw_text({left, y}, axis.high.x, color::dim, title);
}

} // namespace

struct KeyLanes::Drawing {
    const Shown& shown;
    Controls& controls;
    std::optional<KeySelection>& selection;
    const TimeAxis& axis;
    const KeyedClip& keyed;
    float y = 0; ///< the middle of the lane being drawn

    /// A key on an end of the timeline shows whole.
    float x_of(double frame) const {
        const float x = axis.x_of(keyed.time_of(frame));
        return x < axis.low.x - 1 || x > axis.high.x + 1 ? x : std::clamp(x, axis.low.x + px(6), axis.high.x - px(6));
    }
    bool has_selected(const KeyLane& lane, double frame) const {
        return selection && (selection->lane == lane || selection->lane == KeyLane{}) &&
               KeyChoice{selection->frames}.covers(frame);
    }
    void pick(const KeyLane& lane, double frame) const {
        if (ImGui::GetIO().KeyShift && selection && selection->lane == lane)
            selection->frames = {std::min(selection->frames.first, frame), std::max(selection->frames.last, frame)};
        else
            selection = {shown.instance().model, keyed.revision.clip, lane, {frame, frame}};
    }
};

float KeyLanes::height(const Scene& scene) {
    const std::optional<KeyedClip> keyed = keyed_clip(scene);
    return keyed ? key_lane_pitch() * static_cast<float>(lanes_of(keyed->revision, scene.selected_bone).size()) : 0;
}

double KeyLanes::dragged_frame(const KeySelection& selection, double frame) const {
    const auto [first, last] = selection.frames;
    return frame + dragged_frames_ * (drag_ == Drag::End ? (frame - first) / (last - first) : 1);
}

/// For the last item. The keys move once, when it is let go; until then only their shadows do.
void KeyLanes::follow_drag(const Drawing& drawing, double grabbed_frame, Drag kind) {
    if (!drawing.selection)
        return;
    FrameRange& frames = drawing.selection->frames;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const Clip& clip = drawing.keyed.clip();
        const double pointed = std::round(drawing.keyed.frame_at(drawing.axis.time_at(ImGui::GetMousePos().x)));
        const double least = kind == Drag::End ? frames.first + 1 - frames.last : clip.first_frame - frames.first;
        drag_ = kind;
        dragged_frames_ = std::max(std::min(pointed - grabbed_frame, clip.last_frame() - frames.last), least);
        ImGui::SetTooltip("Frame %g", grabbed_frame + dragged_frames_);
    }
    if (!ImGui::IsItemDeactivated() || drag_ == Drag::None)
        return;
    if (dragged_frames_ != 0 && kind == Drag::End) {
        drawing.controls.run(call_on_keys("retime-keys", *drawing.selection, to_word(frames.last + dragged_frames_)));
        frames.last += dragged_frames_;
    } else if (dragged_frames_ != 0) {
        const char* const operation = ImGui::GetIO().KeyCtrl ? "copy-keys" : "move-keys";
        drawing.controls.run(call_on_keys(operation, *drawing.selection, to_word(dragged_frames_)));
        frames = {frames.first + dragged_frames_, frames.last + dragged_frames_};
    }
    drag_ = Drag::None;
    dragged_frames_ = 0;
}

void KeyLanes::draw_key(const Drawing& drawing, const KeyLane& lane, double frame, Ease ease) {
    const glm::vec2 centre(drawing.x_of(frame), drawing.y);
    const glm::vec2 half(px(6), key_lane_pitch() / 2);
    const std::string id = std::format("key.{}.{:g}", lane.morph == none ? lane.bone : -2 - lane.morph, frame);
    ImGui::SetCursorScreenPos(im(centre - half));
    const bool clicked = ImGui::InvisibleButton(id.c_str(), im(2.0F * half)) && drag_ == Drag::None;
    probe::mark(id);
    if (drag_ == Drag::None)
        tooltip(std::format("Frame {:g}. Drag to move, Ctrl+drag to copy, Shift+click to select up to here, "
                            "right-click for more.",
                            frame));
    const bool asks_for_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked || ((ImGui::IsItemActivated() || asks_for_menu) && !drawing.has_selected(lane, frame)))
        drawing.pick(lane, frame);
    if (clicked) {
        drawing.controls.run("time", drawing.keyed.time_of(frame));
        if (lane.bone != none)
            drawing.controls.select(lane.bone);
    }
    if (asks_for_menu)
        ImGui::OpenPopup(key_menu);

    const bool is_selected = drawing.has_selected(lane, frame);
    const bool is_leaving = is_selected && drag_ != Drag::None && !ImGui::GetIO().KeyCtrl;
    draw_key_shape(centre, ease, is_leaving ? color::faint : is_selected ? color::selected : color::text);
    if (is_selected && drag_ != Drag::None)
        draw_key_shape({drawing.x_of(dragged_frame(*drawing.selection, frame)), drawing.y}, ease, color::selected);
    follow_drag(drawing, frame, Drag::Keys);
}

/// A bar behind several selected keys, with a handle at its end that stretches them.
void KeyLanes::draw_span(const Drawing& drawing) {
    const auto [first, last] = drawing.selection->frames;
    if (last - first < same_frame)
        return;
    const float half_height = key_lane_pitch() / 2 - px(1);
    const auto handle_of = [&](double frame) {
        const float x = drawing.x_of(frame);
        return x + px(17) <= drawing.axis.high.x ? x + px(12) : x - px(12);
    };
    const double shown_last = dragged_frame(*drawing.selection, last);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({drawing.x_of(dragged_frame(*drawing.selection, first)), drawing.y - half_height},
                       {std::max(handle_of(shown_last), drawing.x_of(shown_last)), drawing.y + half_height},
                       faded(color::selected, 0.22F));
    draw.AddRectFilled({handle_of(shown_last) - px(2), drawing.y - half_height},
                       {handle_of(shown_last) + px(2), drawing.y + half_height}, color::selected, px(2));

    ImGui::SetCursorScreenPos({handle_of(last) - px(5), drawing.y - half_height});
    ImGui::InvisibleButton("key.stretch", {px(10), 2 * half_height});
    probe::mark("key.stretch");
    if (drag_ == Drag::None)
        tooltip("Drag to spread or squeeze the selected keys.");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    follow_drag(drawing, last, Drag::End);
}

void KeyLanes::draw(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection,
                    const TimeAxis& axis, float top) {
    if (selected_keys(shown.scene(), selection).empty()) {
        selection.reset();
        drag_ = Drag::None;
        dragged_frames_ = 0;
    }
    const std::optional<KeyedClip> keyed = keyed_clip(shown.scene());
    if (!keyed)
        return;
    Drawing drawing{shown, controls, selection, axis, *keyed, top - key_lane_pitch() / 2};
    const FrameRange in_view{keyed->frame_at(axis.shown.first_seconds), keyed->frame_at(axis.shown.last_seconds)};
    for (const KeyLane& lane : lanes_of(keyed->revision, shown.selected_bone())) {
        drawing.y += key_lane_pitch();
        const float lane_top = drawing.y - key_lane_pitch() / 2;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {axis.low.x, lane_top + px(1)}, {axis.high.x, lane_top + key_lane_pitch()}, faded(color::control, 0.5F));
        const std::map<double, Ease> keys = keys_in_lane(*keyed, lane, in_view);
        std::vector<float> keys_x;
        keys_x.reserve(keys.size());
        for (const auto& [frame, ease] : keys)
            keys_x.push_back(drawing.x_of(frame));
        draw_lane_title(title_of(lane, *shown.instance().model), keys_x, axis, lane_top + px(1));
        if (selection && selection->lane == lane)
            draw_span(drawing);
        for (const auto& [frame, ease] : keys)
            draw_key(drawing, lane, frame, ease);
    }

    ImGui::SetNextWindowSize({px(330), 0});
    if (ImGui::BeginPopup(key_menu)) {
        if (!selection)
            ImGui::CloseCurrentPopup();
        draw_key_actions(shown, controls, selection);
        ImGui::EndPopup();
    }
}

void draw_key_actions(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection) {
    const std::map<double, Ease> keys = selected_keys(shown.scene(), selection);
    if (keys.empty())
        return;
    const auto [first, last] = selection->frames;
    const auto shift_keys = [&](const char* operation, double by) {
        controls.run(call_on_keys(operation, *selection, to_word(by)));
        selection->frames = {selection->frames.first + by, selection->frames.last + by};
    };
    label(title_of(selection->lane, *selection->model));
    form_label(keys.size() > 1 ? "Frames" : "Frame");
    if (double frame = first; number_field("keys.first", frame, share_of_line(keys.size() > 1 ? 2 : 1)))
        shift_keys("move-keys", frame - first);
    if (keys.size() > 1) {
        ImGui::SameLine();
        if (double frame = last; number_field("keys.last", frame, share_of_line()) && frame > first) {
            controls.run(call_on_keys("retime-keys", *selection, to_word(frame)));
            selection->frames.last = frame;
        }
    }
    form_label("Onwards");
    constexpr std::array ease_words{"eased", "linear", "stepped"};
    if (auto ease = static_cast<int>(keys.begin()->second);
        segmented("keys.ease", {"Eased", "Linear", "Stepped"}, ease, share_of_line()))
        controls.run(call_on_keys("ease-keys", *selection, ease_words.at(ease)));

    const Result<double> now = keyed_frame(shown.scene());
    const float width = share_of_line(2);
    if (const EnabledIf enabled(now && *now != first); button("keys.copy", "Copy to the playhead", Look::Plain, width))
        shift_keys("copy-keys", *now - first);
    ImGui::SameLine();
    if (button("keys.delete", std::format("{} Delete", icon::trash), Look::Plain, width))
        controls.run(call_on_keys("delete-keys", *selection));
}

} // namespace rigscope::ui
