#include "ui/panels/body_tab.h"

#include "base/files.h"
#include "base/text.h"
#include "document/humanoid_of.h"
#include "ui/panels/body_diagram.h"
#include "ui/panels/pickers.h"
#include "ui/panels/source_skeleton.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

void draw_fit_settings(const Shown& shown, Controls& controls, const BodyMapLook& look) {
    const ClipLibrary& library = *shown.instance().library;
    const BorrowedFile& file = library.sources.borrowed[look.lender];
    const FitMethod method = library.fittings[look.lender].method;
    const char* const automatic = file.retarget != RetargetMode::Auto ? "Automatic"
                                  : method == FitMethod::Humanoid     ? "Automatic: as a humanoid"
                                                                      : "Automatic: by names";
    form_label("Fit");
    if (RetargetMode mode = file.retarget;
        choice_combo("body.fit", {"Copy the keys", automatic, "By names", "As a humanoid"}, mode, share_of_line()))
        controls.run("retarget", std::array{"off", "auto", "names", "humanoid"}.at(static_cast<size_t>(mode)),
                     file.path);

    const EnabledIf enabled(method == FitMethod::Humanoid);
    BodyFit fit = library.sources.body;
    form_label("Arms out");
    if (slider("body.arm_spacing", fit.arm_spacing_degrees, {-30, 45, 0, 1, "°"}, color::accent, share_of_line()))
        controls.run("arm-spacing", std::clamp(fit.arm_spacing_degrees, -90.0F, 90.0F));
    if (checkbox("body.foot_ik", "Keep planted feet in place", fit.plants_feet))
        controls.run("foot-ik", fit.plants_feet ? "on" : "off");
}

void draw_verdict(const retarget::Humanoid& humanoid) {
    if (!humanoid.is_whole())
        paragraph(std::format("No humanoid: {}.", shortfall_of(humanoid)), color::error);
    else if (humanoid.doubtful.any())
        paragraph(counted(humanoid.doubtful.count(), "joint is a guess.", "joints are guesses."), color::edited);
    paragraph("To correct a joint, click it and then its bone.", color::dim);
}

} // namespace

void give_role(const Shown& shown, Controls& controls, BodyMapLook& look, int bone) {
    const std::string& role = retarget::role_name(std::exchange(look.role, none));
    const BorrowedFile& file = shown.instance().library->sources.borrowed[look.lender];
    Call call = look.of_source ? call_of("source-joint", file.path, role) : call_of("joint", role);
    if (bone != none)
        call.words.push_back(word_for_bone(look.of_source ? file.model->bones : shown.instance().model->bones, bone));
    controls.run(std::move(call));
}

void BodyTab::draw_map(const Shown& shown, Controls& controls, BodyMapLook& look) const {
    const ClipLibrary& library = *shown.instance().library;
    const BorrowedFile& file = library.sources.borrowed[look.lender];
    const retarget::Humanoid& humanoid = look.of_source ? library.fittings[look.lender].humanoid : own_;
    const Skeleton& bones = look.of_source ? file.model->bones : shown.instance().model->bones;
    const JointChoices& choices = look.of_source ? file.joints : library.sources.body.joints;
    if (const int clicked = body_diagram(humanoid, bones, choices, look.role); clicked != none) {
        look.role = clicked == look.role ? none : clicked;
        controls.select(none);
    } else if (look.role != none && !look.of_source && shown.has_selection()) { // in the tree
        give_role(shown, controls, look, shown.selected_bone());
    }
    if (look.role != none && pressed_escape())
        look.role = none;

    if (look.role == none) {
        draw_verdict(humanoid);
    } else {
        paragraph(std::format("{}: click its bone, or choose it.", title_of_role(look.role)), color::selected);
        if (int bone = humanoid.bones.at(look.role); bone_combo("body.bone", bones, bone, "No bone", share_of_line()))
            give_role(shown, controls, look, bone);
    }
    if (!choices.empty() && button("body.reset", std::format("{} Back to the joints that were found", icon::reset),
                                   Look::Plain, share_of_line()))
        controls.run(look.of_source ? call_of("reset-joints", file.path) : Call{"reset-joints"});
}

void BodyTab::draw(const Shown& shown, Controls& controls, BodyMapLook& look) {
    const SharedLibrary& library = shown.instance().library;
    const std::vector<BorrowedFile>& files = library->sources.borrowed;
    if (std::exchange(searched_, library).lock() != library)
        own_ = humanoid_of(shown.instance());
    if (!look.is_in_view(ImGui::GetFrameCount()))
        look.role = none;
    look.drawn_in_frame = ImGui::GetFrameCount();
    const int clip = leading_clip(shown).clip;
    const int playing = clip == none ? none : library->clips[clip].borrowed_file;
    if (std::exchange(followed_lender_, playing) != playing && playing != none)
        look.lender = playing;
    look.lender = std::clamp(look.lender, 0, static_cast<int>(files.size()) - 1);

    form_label("Source");
    index_combo(
        "body.source", files.size(), [&](int i) { return rigscope::shown(files[i].path.filename()); }, look.lender,
        nullptr, share_of_line());
    draw_fit_settings(shown, controls, look);
    checkbox("body.shows_source", "Show the source beside the model", look.shows_source);
    ImGui::Separator();
    if (int side = look.of_source ? 1 : 0;
        segmented("body.side", {"Model's joints", "Source's joints"}, side, share_of_line())) {
        look.of_source = side == 1;
        look.role = none;
    }
    draw_map(shown, controls, look);

    const std::string about_the_file = rigscope::shown(files[look.lender].path.filename()) + ": ";
    for (const Warning& warning : library->warnings) {
        if (warning.message.starts_with(about_the_file) && warning.code != "no-humanoid")
            paragraph(warning.message, color::edited);
    }
}

} // namespace rigscope::ui
