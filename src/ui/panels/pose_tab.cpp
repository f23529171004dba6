#include "base/text.h"
#include "scene/lookup.h"
#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"

namespace rigscope::ui {
namespace {

void draw_pin_settings(const Shown& shown, Controls& controls, Pin pin, const EntryForm& form) {
    form_label("Name");
    form.text("label", pin.label, px(166));
    form_label("Least");
    bool changed = bounded_field(form.id_of("low"), pin.low_degrees, -3600, pin.high_degrees, px(80), "°");
    form_label("Most");
    changed |= bounded_field(form.id_of("high"), pin.high_degrees, pin.low_degrees, 3600, px(80), "°");
    if (!changed)
        return;
    controls.run("set", assignment(form.address_of("low"), pin.low_degrees),
                 assignment(form.address_of("high"), pin.high_degrees));
    controls.run("edit", shown.bone_word(pin.bone)); // which brings it within them
}

void draw_pin(const Shown& shown, Controls& controls, const Pin& pin, const EntryForm& form) {
    const std::string& id = form.id();
    if (button(id + ".select", pin.label, Look::Link, share_of_line(1, 2)))
        controls.select(pin.bone);
    tooltip(std::format("{}, about {} {:c}, from {:g}° to {:g}°", shown.instance().model->bones[pin.bone].name,
                        name_of(pin.space), 'x' + pin.axis, pin.low_degrees, pin.high_degrees));
    ImGui::SameLine();
    if (icon_button(id + ".settings", icon::sliders, "Name and limits", Look::Flat))
        ImGui::OpenPopup(id.c_str());
    form.remove_button();
    if (ImGui::BeginPopup(id.c_str())) {
        draw_pin_settings(shown, controls, pin, form);
        ImGui::EndPopup();
    }
    glm::vec3 degrees = shown.instance().edit_of(pin.bone).in(pin.space).turn_degrees;
    const SliderRange range{pin.low_degrees, pin.high_degrees, std::clamp(0.0F, pin.low_degrees, pin.high_degrees), 1,
                            "°"};
    if (slider(id, degrees[pin.axis], range, packed(axis_colors.at(pin.axis)), share_of_line()))
        controls.run("edit", shown.bone_word(pin.bone),
                     assignment(std::format("{}.turn", name_of(pin.space)), degrees));
    draw_override_note(shown, pin.bone);
}

void draw_morphs(const Shown& shown, Controls& controls) {
    const Instance& instance = shown.instance();
    const auto word_for = [&](int morph) { return shown.resolver().names(shown.scene().active).morph(morph).text; };
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(instance.model->morphs.size()));
    while (clipper.Step()) {
        for (int morph = clipper.DisplayStart; morph < clipper.DisplayEnd; ++morph) {
            const std::string id = std::format("morph.{}", morph);
            const bool is_set = instance.setup.morph_weights.contains(morph);
            if (button(id + ".select", instance.model->morphs[morph].name, Look::Link, px(84)))
                controls.select(instance.library->bone_of_morph[morph]);
            tooltip(instance.model->morphs[morph].name);
            ImGui::SameLine();
            if (float weight = shown.pose().local.morph_weights[morph];
                slider(id, weight, {0, 1, 0, 0.01F}, is_set ? color::edited : color::accent, share_of_line(1, 1)))
                controls.run("morph", word_for(morph), weight);
            ImGui::SameLine();
            const EnabledIf enabled(is_set);
            if (icon_button(id + ".reset", icon::reset, "Follow the clip again", Look::Flat))
                controls.run("morph", word_for(morph));
        }
    }
}

void draw_pose_copies(const Shown& shown, Controls& controls, const std::string& pose_word, const std::string& id) {
    const std::vector<Instance>& instances = shown.scene().instances;
    ImGui::SameLine();
    if (const EnabledIf enabled(instances.size() > 1);
        icon_button(id + ".copy", icon::copy, "Copy to another instance", Look::Flat))
        ImGui::OpenPopup(id.c_str());
    ImGui::SetNextWindowSizeConstraints({px(220), 0}, {px(220), px(400)});
    if (!ImGui::BeginPopup(id.c_str()))
        return;
    for (int i = 0; i < std::ssize(instances); ++i) {
        if (i != shown.scene().active && row(std::format("{}.copy.{}", id, i), instances[i].setup.name))
            controls.run("copy-pose", pose_word, shown.instance_number(i));
    }
    ImGui::EndPopup();
}

std::string unused_pose_name(std::span<const std::string> names) {
    for (size_t number = names.size() + 1;; ++number) {
        if (std::string name = std::format("Pose {}", number); std::ranges::count(names, name) == 0)
            return name;
    }
}

void draw_named_poses(const Shown& shown, Controls& controls, std::string& name) {
    const InstanceSetup& setup = shown.instance().setup;
    std::vector<std::string> names;
    draw_entries(shown, controls, "pose", "poses", setup.poses, [&](const NamedPose& pose, const EntryForm& form) {
        names.push_back(pose.name);
        const std::string word = key_of_index(names, static_cast<int>(names.size()) - 1);
        const bool current = pose.edits == setup.edits && pose.morph_weights == setup.morph_weights;
        if (button(form.id(), pose.name, lit_if(current), share_of_line(1, 2)))
            controls.run("recall-pose", word);
        draw_pose_copies(shown, controls, word, form.id());
        form.remove_button();
    });
    text_field("pose.name", name, "Name for the current pose", share_of_line(1, 1));
    const bool entered = ImGui::IsItemDeactivated() && pressed_enter();
    ImGui::SameLine();
    if (icon_button("pose.store", icon::plus, "Keep the current edits and morph weights under this name") || entered) {
        controls.run("store-pose", trim(name).empty() ? unused_pose_name(names) : std::string(trim(name)));
        name.clear();
    }
}

} // namespace

void draw_pose_tab(const Shown& shown, Controls& controls, std::string& pose_name) {
    const InstanceSetup& setup = shown.instance().setup;
    draw_vehicle_sliders(shown, controls);
    if (section("Pinned sliders", setup.pins.size())) {
        draw_entries(shown, controls, "pin", "pins", setup.pins,
                     [&](const Pin& pin, const EntryForm& form) { draw_pin(shown, controls, pin, form); });
        if (setup.pins.empty())
            paragraph(std::format("The {} beside a rotation slider on the Bone tab keeps that slider here.", icon::pin),
                      color::dim);
    }
    if (const size_t count = shown.instance().model->morphs.size(); count > 0 && section("Morphs", count))
        draw_morphs(shown, controls);
    if (section("Named poses", setup.poses.size()))
        draw_named_poses(shown, controls, pose_name);
    if (section("Arrow keys", 0))
        draw_key_bindings(shown, controls);
}

} // namespace rigscope::ui
