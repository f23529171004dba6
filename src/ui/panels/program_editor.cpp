#include "base/text.h"
#include "scene/timeline.h"
#include "ui/panels/clip_picker.h"
#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"

#include <cmath>

namespace rigscope::ui {
namespace {

/// For a line's second field.
void second_label(std::string_view name) {
    ImGui::SameLine(0, px(14));
    label(name, color::dim);
    ImGui::SameLine();
}

void draw_timing(const EntryForm& form, const Timing& timing, const Clip& timeline, bool starts_anywhere) {
    form_label("At frame");
    if (double frame = std::round(timeline.frame_at(timing.start_seconds) * 100) / 100;
        bounded_field(form.id_of("start"), frame, starts_anywhere ? -1e6 : timeline.first_frame, 1e6, px(70)))
        form.set("start", timeline.time_of(frame));
    tooltip("The frame of the timeline at which it starts");
    second_label("Speed");
    form.number("speed", timing.speed, 0.01, 100, share_of_line(), "×");
    form_label("Repeat");
    form.choice("loop", {{"once", "Once"}, {"loop", "Loop"}, {"ping-pong", "Ping-pong"}}, static_cast<int>(timing.loop),
                share_of_line());
}

void draw_transition(const EntryForm& form, const Step& step) {
    form_label("Switch by");
    form.choice("transition", {{"cut", "Cut"}, {"lead-in", "Lead-in"}, {"cross-fade", "Cross-fade"}},
                static_cast<int>(step.transition), share_of_line() - px(130));
    second_label("over");
    const EnabledIf enabled(step.transition != Transition::Cut);
    form.number("frames", step.transition_frames, 0, 1e5, share_of_line(), " frames");
}

void draw_sequence(const Shown& shown, Controls& controls, const Clip& timeline) {
    const ClipLibrary& library = *shown.instance().library;
    const Program& program = shown.instance().setup.program;
    form_label("First");
    if (int clip = program.clip; clip_combo("first.clip", library, clip, "Rest pose", share_of_line()))
        controls.run_with_optional("clip", shown.clip_word(clip));
    draw_timing({controls, "first", ""}, program.timing, timeline, true);
    ImGui::Separator();
    draw_entries(shown, controls, "step", "sequence", program.sequence, [&](const Step& step, const EntryForm& form) {
        form_label("Then");
        if (int clip = step.clip; clip_combo(form.id_of("clip"), library, clip, "Rest pose", share_of_line(1, 1)))
            form.set("clip", shown.clip_word(clip));
        form.remove_button();
        draw_timing(form, step.timing, timeline, false);
        draw_transition(form, step);
    });

    const float width = share_of_line(2);
    if (int clip = none; clip_menu("step.append", std::format("{} Clip at the end", icon::plus), library, clip, width))
        controls.run("then", shown.clip_word(clip));
    ImGui::SameLine();
    if (int clip = none; clip_menu("step.switch", std::format("{} Clip at playhead", icon::plus), library, clip, width))
        controls.run("switch", shown.clip_word(clip));
}

void draw_mask(const Shown& shown, Controls& controls, const Layer& layer, size_t number, const std::string& id) {
    const std::vector<uint8_t>& own = shown.instance().library->clips[layer.clip].own_bones;
    std::set<int> ticked = layer.mask;
    for (int bone = 0; !layer.masked && bone < std::ssize(own); ++bone) {
        if (own[bone] != 0)
            ticked.insert(ticked.end(), bone);
    }
    const auto moved = std::ranges::count_if(ticked, [&](int bone) { return own[bone] != 0; });
    form_label("Moves");
    if (button(id + ".mask", counted(static_cast<size_t>(moved), "bone") + "…", lit_if(layer.masked), share_of_line()))
        ImGui::OpenPopup(id.c_str());
    tooltip("Choose the bones that this layer may move");
    if (!ImGui::BeginPopup(id.c_str()))
        return;
    if (bone_ticks("mask", shown.instance().model->bones, ticked, {px(320), px(300)})) {
        Call mask = call_of("mask", number);
        for (const int bone : ticked)
            mask.words.push_back(shown.bone_word(bone));
        controls.run(ticked.size() < own.size() ? mask : call_of("unmask", number));
    }
    if (pressed_escape() || pressed_enter())
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void draw_layers(const Shown& shown, Controls& controls, const Clip& timeline) {
    const ClipLibrary& library = *shown.instance().library;
    const std::vector<Layer>& layers = shown.instance().setup.program.layers;
    draw_entries(shown, controls, "layer", "layers", layers, [&](const Layer& layer, const EntryForm& form) {
        const auto index = static_cast<size_t>(&layer - layers.data());
        const size_t number = shown.entry_number("layers", index);
        if (int clip = layer.clip; clip_combo(form.id_of("clip"), library, clip, nullptr, share_of_line(1, 4)))
            form.set("clip", shown.clip_word(clip));
        form.icon_switch("muted", "M", "Mute", layer.muted);
        form.icon_switch("solo", "S", "Solo: show only the layers that are solo", layer.solo);
        ImGui::SameLine();
        if (const EnabledIf enabled(index > 0);
            icon_button(form.id_of("earlier"), icon::up, "Apply it before the layer above", Look::Flat))
            controls.run("swap-layers", shown.entry_number("layers", index - 1), number);
        form.remove_button();
        form.slider_row("weight", "Weight", layer.weight, {0, 1, 0, 0.01F});
        draw_timing(form, layer.timing, timeline, true);
        form_label("Blend");
        form.choice("additive", {{"off", "Override"}, {"on", "Add"}}, layer.additive ? 1 : 0, share_of_line());
        draw_mask(shown, controls, layer, number, form.id());
    });
    if (int clip = none;
        clip_menu("layer.add", std::format("{} Add a layer", icon::plus), library, clip, share_of_line())) {
        controls.run("layer", shown.clip_word(clip), "loop");
        controls.run("loop-clips");
    }
}

} // namespace

void draw_program_editor(const Shown& shown, Controls& controls) {
    const Clip timeline = timeline_of(shown.scene());
    const Program& program = shown.instance().setup.program;
    ImGui::Spacing();
    form_label("Root");
    if (int in_place = program.in_place ? 1 : 0;
        segmented("root", {"Travelling", "In place"}, in_place, share_of_line()))
        controls.set("in_place", in_place == 1);
    if (const bool turns =
            std::ranges::any_of(shown.instance().library->clips,
                                [](const ListedClip& listed) { return listed.turning_travel.turn_radians != 0; });
        turns && !program.in_place) {
        form_label("");
        if (bool carries = program.carries_heading; checkbox("heading", "Carry the heading on", carries))
            controls.set("heading", carries);
    }
    if (section("Sequence", program.sequence.empty() ? 0 : program.sequence.size() + 1, !program.sequence.empty()))
        draw_sequence(shown, controls, timeline);
    if (section("Layers", program.layers.size(), !program.layers.empty()))
        draw_layers(shown, controls, timeline);
}

} // namespace rigscope::ui
