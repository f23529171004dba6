#include "drivers/readout.h"
#include "drivers/solvers.h"
#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"

namespace rigscope::ui {
namespace {

class DriverForms {
public:
    DriverForms(const Shown& shown, Controls& controls, const Grip& grip)
        : shown_(shown), controls_(controls), grip_(grip), bones_(shown.instance().model->bones),
          drivers_(shown.instance().setup.drivers) {}

    void draw() const {
        draw_list("aim", "aims", drivers_.aims);
        draw_list("look", "look_ats", drivers_.look_ats);
        draw_list("reach", "reaches", drivers_.reaches);
        draw_list("spring", "springs", drivers_.springs);
        for (const auto& [bone, limit] : drivers_.limits)
            draw_limit(bone, limit);
        draw_list("spin", "spins", drivers_.spins);
        draw_list("swing", "swings", drivers_.swings);
    }

private:
    template <typename Driver>
    void draw_list(const char* id, const char* list, const std::vector<Driver>& drivers) const {
        draw_entries(shown_, controls_, id, list, drivers,
                     [this](const Driver& driver, const EntryForm& form) { draw_driver(driver, form); });
    }

    /// A driver's first line, up to its remove button.
    void draw_name(const std::string& id, const char* kind, int bone) const {
        ImGui::AlignTextToFramePadding();
        bold_label(kind);
        ImGui::SameLine(px(74));
        if (button(id + ".bone", bones_[bone].name, Look::Link, share_of_line(1, 1)))
            controls_.select(bone);
    }

    void draw_heading(const EntryForm& form, const char* kind, int bone) const {
        draw_name(form.id(), kind, bone);
        form.remove_button();
    }

    void target_row(const EntryForm& form, const char* member, const char* name, int target,
                    const char* nothing = nullptr) const {
        const std::vector<Target>& targets = shown_.scene().targets;
        const auto name_of_target = [&](int i) { return targets[i].name; };
        form_label(name);
        if (int chosen = target;
            index_combo(form.id_of(member), targets.size(), name_of_target, chosen, nothing, share_of_line(1, 1)))
            form.set(member, chosen == none ? "" : to_word(chosen));
        ImGui::SameLine();
        if (const EnabledIf enabled(target != none);
            icon_button(form.id_of(member) + ".grip", icon::move, "Drag the target in the viewport",
                        lit_if(grip_ == Grip{Grip::Kind::Target, target})))
            controls_.take_target(target);
    }

    void draw_driver(const Spin& spin, const EntryForm& form) const {
        draw_heading(form, "Spin", spin.bone);
        form_label("Axis");
        form.axis(spin.axis, share_of_line());
        form.slider_row("rate", "Rate", spin.degrees_per_second, {-720, 720, 0, 5, "°/s"}, false);
    }

    void draw_driver(const Swing& swing, const EntryForm& form) const {
        draw_heading(form, "Swing", swing.bone);
        form_label("Axis");
        form.axis(swing.axis, share_of_line());
        form.slider_row("amplitude", "Amplitude", swing.amplitude_degrees, {0, 90, 0, 1, "°"}, false);
        form.slider_row("frequency", "Frequency", swing.frequency_hertz, {0, 4, 0, 0.05F, " Hz"}, false);
        form.slider_row("phase", "Phase", swing.phase_degrees, {-180, 180, 0, 5, "°"}, false);
    }

    void draw_driver(const Aim& aim, const EntryForm& form) const {
        draw_heading(form, "Aim", aim.yaw_bone);
        form_label("Pitch bone");
        if (int bone = aim.pitch_bone; bone_combo(form.id_of("pitch"), bones_, bone, nullptr, share_of_line()))
            form.set("pitch_bone", shown_.bone_word(bone));
        target_row(form, "target", "Target", aim.target);
        form_label("Forward");
        form.signed_axis("forward", aim.forward);
        ImGui::SameLine(0, px(14));
        label("Up", color::dim);
        ImGui::SameLine();
        form.signed_axis("up", aim.up);
        form.vector_row("barrel", "Barrel", aim.barrel);
        if (!fits(aim, bones_))
            return paragraph("The pitch bone is above the yaw bone.", color::error);
        const char* name = "Yaw";
        for (const HingeAngle& angle : angles_from_rest(aim, bones_, shown_.pose())) {
            form_label(std::exchange(name, "Pitch"));
            label(std::format("{:+.1f}° about its {:c}, from rest", angle.degrees, 'X' + angle.axis));
        }
    }

    void draw_driver(const LookAt& look, const EntryForm& form) const {
        draw_heading(form, "Look-at", look.bone);
        target_row(form, "target", "Target", look.target);
        form_label("Forward");
        form.signed_axis("forward", look.forward);
        form.slider_row("weight", "Weight", look.weight, {0, 1, 0, 0.01F});
        form.slider_row("cone", "Cone", look.cone_degrees, {0, widest_cone_degrees, 0, 1, "°"});
    }

    void draw_driver(const Reach& reach, const EntryForm& form) const {
        draw_heading(form, "Reach", reach.bone);
        target_row(form, "target", "Target", reach.target);
        target_row(form, "pole", "Pole", reach.pole, "As it is bent");
    }

    void draw_driver(const Spring& spring, const EntryForm& form) const {
        draw_heading(form, "Spring", spring.bone);
        form.slider_row("stiffness", "Stiffness", spring.stiffness, {0, 1, 0, 0.01F});
        form.slider_row("damping", "Damping", spring.damping, {0, 1, 0, 0.01F});
        form.slider_row("gravity", "Gravity", spring.gravity, {0, 2, 0, 0.01F});
        form_label("Ground");
        form.checkbox("ground", "Stays above it", spring.meets_ground);
    }

    void draw_limit(int bone, const Limit& limit) const {
        const std::string id = std::format("limit.{}", bone);
        draw_name(id, "Limits", bone);
        if (remove_button(id))
            controls_.run("remove-limits", shown_.bone_word(bone));
        auto [low, high] = limit;
        if (vector_row(id + ".low", "Least", low, "°"))
            controls_.run("limits", shown_.bone_word(bone), low, glm::max(low, high));
        if (vector_row(id + ".high", "Most", high, "°"))
            controls_.run("limits", shown_.bone_word(bone), glm::min(low, high), high);
        ImGui::Separator();
    }

    const Shown& shown_;
    Controls& controls_;
    const Grip& grip_;
    const Skeleton& bones_;
    const Drivers& drivers_;
};

void draw_add_buttons(const Shown& shown, Controls& controls) {
    const Skeleton& bones = shown.instance().model->bones;
    const int bone = shown.selected_bone();
    label(bone == none ? "Select a bone to give it a driver." : "Add to " + bones[bone].name, color::dim);
    const float width = share_of_line(4);
    const auto add = [&](std::string_view kind, const char* title, const char* tip, bool possible = true) {
        if (kind != "spin" && kind != "reach") // which begin the two lines
            ImGui::SameLine();
        const EnabledIf enabled(bone != none && possible);
        const bool pressed = button(std::format("add.{}", kind.substr(0, kind.find('-'))), title, Look::Plain, width);
        tooltip(tip);
        if (pressed)
            controls.run("add-driver", kind, shown.bone_word(bone));
        return pressed;
    };
    // A driver's target is left ready to drag: the scene's first, or for a reach a new one.
    add("spin", "Spin", "Keep it turning, as a wheel does");
    add("swing", "Swing", "Swing it to and fro, as a leg does");
    if (add("aim", "Aim", "Turn it, and pitch a bone below it, to hit a target"))
        controls.take_target(0);
    if (add("look-at", "Look-at", "Have it face a target, as a head does"))
        controls.take_target(0);
    if (add("reach", "Reach", "Bend the two bones above it to bring it to a target",
            bone != none && fits(Reach{bone}, bones)))
        controls.take_target(static_cast<int>(shown.scene().targets.size()));
    add("limits", "Limits", "Limit how far it turns from its rest rotation",
        !shown.instance().setup.drivers.limits.contains(bone));
    add("spring", "Spring", "Let it and the bones below it sway, as a tail does");
}

} // namespace

void draw_drivers_tab(const Shown& shown, Controls& controls, const Grip& grip) {
    ImGui::Spacing();
    draw_add_buttons(shown, controls);
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::BeginChild("drivers");
    DriverForms(shown, controls, grip).draw();
    ImGui::EndChild();
}

} // namespace rigscope::ui
