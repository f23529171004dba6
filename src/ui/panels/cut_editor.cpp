#include "base/text.h"
#include "scene/lookup.h"
#include "session/cuts.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"
#include "ui/toolkit/form.h"
#include <cmath>

namespace rigscope::ui {
namespace {

void draw_cut_bones(const Skeleton& bones, Cut& cut) {
    std::set<int> ticked;
    for (const std::string& field : cut.bones)
        std::ranges::copy(bones_of_field(bones, field), std::inserter(ticked, ticked.end()));
    if (!bone_ticks("cut.bone", bones, ticked,
                    {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(310), px(60), px(300))}))
        return;
    cut.bones.clear();
    for (int bone = 0; bone < std::ssize(bones);) {
        const int end = bones[bone].subtree_end;
        const bool whole =
            end > bone + 1 && std::distance(ticked.lower_bound(bone), ticked.lower_bound(end)) == end - bone;
        if (ticked.contains(bone))
            cut.bones.push_back(field_of_bone(bones, bone) + (whole ? "/*" : ""));
        bone = whole ? end : bone + 1;
    }
}

Call call_to_keep(const CutForm& form) {
    Call call =
        call_of(form.word.empty() ? "cut" : "recut", trim(form.cut.name), form.cut.first_frame, form.cut.last_frame);
    if (!form.word.empty())
        call.words.insert(call.words.begin(), form.word);
    call.words.insert(call.words.end(), form.cut.bones.begin(), form.cut.bones.end());
    return call;
}

/// A reload may move its line while the dialog is open.
size_t line_of(const CutForm& form, const ClipLibrary& library) {
    const std::vector<Cut> cuts = parse_takes(library.sources.takes.text).cuts;
    const int place = form.word.empty() ? none : index_with_key(names_of(cuts), form.word);
    return place == none ? 0 : cuts[place].line;
}

} // namespace

CutForm form_for_new_cut(const Scene& scene) {
    const Instance& instance = *scene.active_instance();
    const Clip& clip = *instance.clip();
    const TimeRange range = played_range(scene.play, clip);
    FrameRange frames{clip.frame_at(range.first_seconds), clip.frame_at(range.last_seconds)};
    if (const std::optional<KeyedClip> keyed = keyed_clip(scene)) // a takes.def knows nothing of retiming
        frames = keyed->frames().source(frames);
    return {{.first_frame = std::round(frames.first),
             .last_frame = std::round(frames.last),
             .take = take_being_played(instance)}};
}

void draw_cut_editor(const Shown& shown, Controls& controls, std::optional<CutForm>& form) {
    if (!form)
        return close_dialog("cut");
    const bool is_new = form->word.empty();
    if (!begin_dialog("cut", is_new ? "Cut a clip" : "Change the clip", px(460)))
        return;
    const ClipLibrary& library = *shown.instance().library;
    Cut& cut = form->cut;
    cut.line = line_of(*form, library);
    const std::pair frames_before(cut.first_frame, cut.last_frame);
    form_label("Name");
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    text_field("cut.name", cut.name, "Walk, or Bind for the starting pose", share_of_line());
    form_label("Frames");
    number_field("cut.first", cut.first_frame, px(80));
    ImGui::SameLine();
    label("to", color::dim);
    ImGui::SameLine();
    number_field("cut.last", cut.last_frame, px(80));
    heading("Bones that it moves");
    draw_cut_bones(shown.instance().model->bones, cut);

    const std::string problem = problem_with(cut, library);
    label(!problem.empty() ? problem : cut.bones.empty() ? "With no bone ticked, it moves them all." : "", color::dim);
    const bool removed = !is_new && button("cut.remove", "Remove", Look::Plain, px(90));
    if (is_new)
        ImGui::Dummy({0, 0});
    same_line_from_right(px(186));
    const bool cancelled = button("cut.cancel", "Cancel", Look::Plain, px(90)) || pressed_escape();
    ImGui::SameLine();
    // An Enter that ends the typing of a frame does no more.
    bool kept = problem.empty() && pressed_enter() && frames_before == std::pair(cut.first_frame, cut.last_frame);
    if (const EnabledIf enabled(problem.empty()); button("cut.keep", "Keep", Look::Lit, px(90)))
        kept = true;
    if (kept)
        controls.run(call_to_keep(*form));
    if (removed)
        controls.run("remove-cut", form->word);
    if (kept || removed || cancelled) {
        form.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace rigscope::ui
