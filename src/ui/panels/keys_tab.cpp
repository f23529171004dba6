#include "ui/panels/keys_tab.h"

#include "base/text.h"
#include "scene/lookup.h"
#include "ui/commands.h"
#include "ui/panels/key_lanes.h"
#include "ui/toolkit/form.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

void titled_command(Controls& controls, const char* id, const std::string& text, float width) {
    const Command& entry = command(id);
    const EnabledIf enabled(controls.is_enabled(entry));
    if (button(std::format("tab.{}", id), text, lit_if(controls.is_checked(entry)), width))
        controls.run(entry);
    tooltip(tip_for(entry));
}

double tidy_frame(double frame) {
    return std::round(frame * 1000) / 1000 + 0.0;
}

void draw_keying(const Shown& shown, Controls& controls, const KeyedClip& keyed,
                 std::optional<KeySelection>& selection) {
    const float width = share_of_line(3);
    titled_command(controls, "keys.set", std::format("{} Set key", icon::key), width);
    ImGui::SameLine();
    titled_command(controls, "keys.zero", "Zero key", width);
    ImGui::SameLine();
    titled_command(controls, "keys.auto", std::format("{} Auto-key", icon::record), width);
    if (!selected_keys(shown.scene(), selection).empty())
        return draw_key_actions(shown, controls, selection);
    if (keyed.revision.bone_keys.empty() && keyed.revision.morph_keys.empty())
        paragraph("Go to a frame, pose a bone and set a key. The first and last key hold, so put a zero key on "
                  "either side of a fix.",
                  color::dim);
    else
        paragraph("Click a key on the timeline to move, ease or delete it.", color::dim);
}

void draw_timing(Controls& controls, const KeyedClip& keyed) {
    const Clip& clip = keyed.clip();
    const Retiming& retiming = keyed.revision.retiming;
    const double first = tidy_frame(clip.first_frame);
    const double last = tidy_frame(clip.last_frame());
    form_label("Trim");
    if (double frame = first; number_field("trim.first", frame, share_of_line(2)))
        controls.run("trim", std::min(frame, last), last);
    tooltip("The first frame to keep");
    ImGui::SameLine();
    if (double frame = last; number_field("trim.last", frame, share_of_line()))
        controls.run("trim", first, std::max(frame, first));
    tooltip("The last frame to keep. Past the end, the clip grows longer.");

    form_label("Retime");
    if (double frames = last - first; number_field("retime", frames, share_of_line(2), " frames"))
        controls.run("retime", frames);
    tooltip("The same motion, over more frames or fewer");
    ImGui::SameLine();
    if (bool reversed = retiming.reversed; checkbox("reverse-clip", "Reversed", reversed))
        controls.run("reverse-clip", reversed);

    form_label("Loop");
    if (bool closes = retiming.loop_frames > 0; checkbox("close-loop", "Close the gap", closes))
        controls.run("close-loop", closes ? std::max(std::round((last - first) / 4), 1.0) : 0);
    tooltip("Bring the clip round to its first pose, over its last frames");
    if (double frames = retiming.loop_frames; frames > 0) {
        ImGui::SameLine();
        if (bounded_field("close-loop.frames", frames, 0, farthest_frame, share_of_line(), " frames"))
            controls.run("close-loop", frames);
    }
}

void draw_repairs(const Shown& shown, Controls& controls, const KeyedClip& keyed) {
    const Skeleton& bones = shown.instance().model->bones;
    const auto describe = [&](const FrameRange& frames, int bone) {
        return std::format("{:g} to {:g}, {}", tidy_frame(frames.first), tidy_frame(frames.last),
                           bone == none ? "all bones" : bones[bone].name);
    };
    const float width = share_of_line(2);
    titled_command(controls, "keys.smooth", "Smooth", width);
    ImGui::SameLine();
    titled_command(controls, "keys.pin", std::format("{} Pin the foot", icon::pin), width);
    paragraph(std::format("Frames {}.{}", describe(frames_to_repair(shown.scene(), keyed), shown.selected_bone()),
                          shown.scene().play.range ? "" : " Ctrl+drag on the ruler marks other frames."),
              color::dim);
    for (int place = 0; const Repair& repair : keyed.revision.repairs) {
        const std::string id = std::format("repair.{}", place);
        const FrameRange frames = keyed.frames().shown(repair.frames);
        if (button(id,
                   std::format("{} {}", repair.kind == RepairKind::Smooth ? "Smoothed" : "Pinned",
                               describe(frames, repair.bone)),
                   Look::Link, share_of_line(1, 1)))
            controls.run("time", keyed.time_of(frames.first));
        if (remove_button(id))
            controls.run("remove-repair", place);
        ++place;
    }
}

std::string moment_word(double frame, std::string_view name) {
    return std::format("{}:{}", to_word(frame), name);
}

std::string unused_clip_name(const ClipLibrary& library) {
    const std::vector<std::string> names = clip_names(library);
    std::string name = "New clip";
    for (int attempt = 2; std::ranges::count(names, name) > 0; ++attempt)
        name = std::format("New clip {}", attempt);
    return name;
}

} // namespace

FrameRange frames_to_repair(const Scene& scene, const KeyedClip& keyed) {
    const auto frame_at = [&](double time, double further) {
        return std::clamp(std::round(keyed.frame_at(time)) + further, keyed.clip().first_frame,
                          keyed.clip().last_frame());
    };
    if (const std::optional<TimeRange>& range = scene.play.range)
        return {frame_at(range->first_seconds, 0), frame_at(range->last_seconds, 0)};
    constexpr double frames_each_way = 2;
    const double now = keyed.time_of(keyed_frame(scene).value_or(keyed.clip().last_frame()));
    return {frame_at(now, -frames_each_way), frame_at(now, frames_each_way)};
}

void KeysTab::draw_new_clip(const Shown& shown, Controls& controls) {
    const std::string usual_name = unused_clip_name(*shown.instance().library);
    form_label("Name");
    text_field("new-clip.name", clip_name_, usual_name.c_str(), share_of_line());
    const bool entered = ImGui::IsItemDeactivated() && pressed_enter();
    form_label("Length");
    bounded_field("new-clip.frames", clip_frames_, 1, farthest_frame, share_of_line(2), " frames");
    ImGui::SameLine();
    if (button("new-clip", std::format("{} Make it", icon::plus), Look::Plain, share_of_line()) || entered) {
        const std::string name = std::exchange(clip_name_, "");
        controls.run("new-clip", trim(name).empty() ? usual_name : name, clip_frames_);
    }
}

void KeysTab::draw_events(const Shown& shown, Controls& controls, const KeyedClip& keyed) {
    for (int place = 0; const ClipEvent& event : keyed.clip().events) {
        const std::string id = std::format("event.{}", place++);
        const double frame = tidy_frame(keyed.clip().frame_at(event.time_seconds));
        const std::string word = moment_word(frame, event.name);
        if (std::string name = event.name;
            name_field(id + ".name", name, share_of_line(1, 1) - px(76)) && !name.empty())
            controls.run("change-event", word, moment_word(frame, name));
        ImGui::SameLine();
        if (double moved = frame; number_field(id + ".frame", moved, share_of_line(1, 1)))
            controls.run("change-event", word, moment_word(moved, event.name));
        tooltip("Its frame");
        if (remove_button(id))
            controls.run("remove-event", word);
    }
    const Result<double> now = keyed_frame(shown.scene());
    text_field("event.name", event_name_, "footstep", share_of_line(2));
    const bool entered = ImGui::IsItemDeactivated() && pressed_enter();
    ImGui::SameLine();
    const bool can_add = now && !trim(event_name_).empty();
    const EnabledIf enabled(can_add);
    if (button("event.add", std::format("{} Add at frame {:g}", icon::flag, now.value_or(0)), Look::Plain,
               share_of_line()) ||
        (entered && can_add))
        controls.run("event", moment_word(*now, trim(std::exchange(event_name_, ""))));
}

void KeysTab::draw(const Shown& shown, Controls& controls, std::optional<KeySelection>& selection) {
    const std::optional<KeyedClip> keyed = keyed_clip(shown.scene());
    if (!keyed) {
        paragraph(shown.instance().library->clips.empty()
                      ? "Keys go on a clip, and there is none yet."
                      : "Keys go on the clip that plays. Choose one on the timeline, or make a new one:",
                  color::dim);
        return draw_new_clip(shown, controls);
    }
    draw_keying(shown, controls, *keyed, selection);
    if (section("Events", keyed->clip().events.size()))
        draw_events(shown, controls, *keyed);
    const bool is_made = keyed->listed.origin == ClipOrigin::Made;
    if (!is_made && section("Repairs", keyed->revision.repairs.size()))
        draw_repairs(shown, controls, *keyed);
    if (section("The whole clip", 0)) {
        draw_timing(controls, *keyed);
        const EnabledIf enabled(is_made || keyed->listed.unrevised != nullptr);
        if (button("revert-clip",
                   is_made ? std::format("{} Delete this clip", icon::trash)
                           : std::format("{} Take back all changes to it", icon::reset),
                   Look::Plain, share_of_line()))
            controls.run("revert-clip");
    }
    if (section("A new clip", 0, false))
        draw_new_clip(shown, controls);
}

} // namespace rigscope::ui
