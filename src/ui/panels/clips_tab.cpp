#include "base/files.h"
#include "base/text.h"
#include "scene/lookup.h"
#include "session/cuts.h"
#include "ui/commands.h"
#include "ui/panels/clip_picker.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

void draw_takes(Controls& controls, const ClipLibrary& library, const std::vector<Cut>& cuts,
                std::optional<CutForm>& form) {
    const TakesSource& takes = library.sources.takes;
    for (size_t i = 0; i < cuts.size(); ++i) {
        const Cut& cut = cuts[i];
        const std::string bones = cut.bones.empty()       ? "all bones"
                                  : cut.bones.size() == 1 ? cut.bones[0]
                                                          : counted(cut.bones.size(), "bone");
        if (row(std::format("cut.{}", i), cut.name, false,
                std::format("frames {:g} to {:g}, {}", cut.first_frame, cut.last_frame, bones)))
            form = {cut, key_of_index(names_of(cuts), static_cast<int>(i))};
    }
    for (const Warning& warning : library.warnings) {
        if (warning.code.starts_with("takes-"))
            paragraph(warning.message, color::edited);
    }
    const float width = share_of_line(2);
    const Command& new_cut = command("play.cut");
    if (const EnabledIf enabled(controls.is_enabled(new_cut));
        button("cut.new", std::format("{} Cut a clip…", icon::scissors), Look::Plain, width))
        controls.run(new_cut);
    ImGui::SameLine();
    const EnabledIf enabled(!takes.text.empty() || !takes.saved_text.empty());
    if (button("takes.save", std::format("{} Save the file", icon::save), lit_if(takes.text != takes.saved_text),
               width))
        controls.run("save-takes");
    tooltip(rigscope::shown(takes.path));
}

void draw_pairs(const Shown& shown, Controls& controls, const ClipLibrary& library, size_t index) {
    const BorrowedFile& file = library.sources.borrowed[index];
    const Skeleton& own = shown.instance().model->bones;
    std::vector<int> listed = library.fittings[index].left_out;
    if (library.fittings[index].method == FitMethod::Humanoid) {
        if (button(std::format("borrowed.{}.body", index), "Fitted as a humanoid: open the Body tab", Look::Link,
                   share_of_line()))
            controls.show_tab("Body");
        return;
    }
    if (!listed.empty())
        label(counted(listed.size(), "animated bone has", "animated bones have") + " no match", color::edited);
    for (int bone = 0; bone < std::ssize(file.model->bones); ++bone) {
        if (library.matches[index][bone] != none && file.pairs.contains(file.model->bones[bone].name))
            listed.push_back(bone);
    }
    std::ranges::sort(listed);
    for (const int bone : listed) {
        const std::string& name = file.model->bones[bone].name;
        const std::string id = std::format("borrowed.{}.pair.{}", index, bone);
        button(id + ".name", name, Look::Link, share_of_line(2));
        tooltip(name);
        ImGui::SameLine();
        if (int match = library.matches[index][bone]; bone_combo(id, own, match, "Leave out", share_of_line()))
            controls.run(match == none ? call_of("pair", file.path, name)
                                       : call_of("pair", file.path, name, shown.bone_word(match)));
    }
}

void draw_borrowed(const Shown& shown, Controls& controls, const ClipLibrary& library) {
    for (size_t i = 0; i < library.sources.borrowed.size(); ++i) {
        const std::string id = std::format("borrowed.{}", i);
        button(id, std::format("{} {}", icon::link, rigscope::shown(library.sources.borrowed[i].path.filename())),
               Look::Link, share_of_line(1, 1));
        tooltip(rigscope::shown(library.sources.borrowed[i].path));
        if (remove_button(id))
            controls.run("remove-animation", library.sources.borrowed[i].path);
        draw_pairs(shown, controls, library, i);
        ImGui::Separator();
    }
    if (button("borrowed.add", std::format("{} Add clips from a file…", icon::plus), Look::Plain, share_of_line()))
        controls.run("animation");
}

void draw_compare_row(const Shown& shown, Controls& controls) {
    ImGui::Spacing();
    form_label("Compare");
    const float width = share_of_line(2);
    if (int clip = none; clip_menu("compare.clip", "With a clip…", *shown.instance().library, clip, width))
        controls.run("compare", shown.clip_word(clip));
    ImGui::SameLine();
    if (button("compare.file", "With a file…", Look::Plain, width))
        controls.run("compare-file");
}

void draw_choice_of_clip(const Shown& shown, Controls& controls, float room_below) {
    static std::string search;
    static std::weak_ptr<const Model> searched;
    if (std::exchange(searched, shown.instance().model).lock() != shown.instance().model)
        search.clear();
    const float height = std::max(ImGui::GetContentRegionAvail().y - room_below, px(150));
    if (int clip = shown.instance().setup.program.clip;
        clip_list("clips", *shown.instance().library, clip, "Rest pose", search, height))
        controls.run_with_optional("clip", shown.clip_word(clip));
}

} // namespace

void draw_clips_tab(const Shown& shown, Controls& controls, std::optional<CutForm>& cut) {
    // The list takes the room that the sections left in the last frame.
    static float sections_height = 0;
    const SharedLibrary& library = shown.instance().library;
    if (!library->clips.empty())
        draw_choice_of_clip(shown, controls, sections_height + px(4));
    const float top = ImGui::GetCursorPosY();
    if (!library->clips.empty()) {
        draw_compare_row(shown, controls);
        draw_program_editor(shown, controls);
        const TakesSource& takes = library->sources.takes;
        if (const std::vector<Cut> cuts = parse_takes(takes.text).cuts;
            section("takes.def", cuts.size(), !takes.text.empty() || !takes.saved_text.empty()))
            draw_takes(controls, *library, cuts, cut);
    }
    const size_t borrowed = library->sources.borrowed.size();
    if (section("Other files", borrowed, borrowed > 0 || library->clips.empty()))
        draw_borrowed(shown, controls, *library);
    sections_height = ImGui::GetCursorPosY() - top;
}

} // namespace rigscope::ui
