#include "ui/commands.h"
#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"

namespace rigscope::ui {
namespace {

void draw_instance_rows(const Scene& scene, Controls& controls) {
    const auto count = static_cast<int>(scene.instances.size());
    ImGui::BeginChild("instances",
                      {0, ImGui::GetTextLineHeightWithSpacing() * std::min(static_cast<float>(count), 6.5F)});
    ImGuiListClipper clipper;
    clipper.Begin(count);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const InstanceSetup& setup = scene.instances[i].setup;
            const std::string note =
                setup.attachment.instance == none ? "" : "on " + scene.instances[setup.attachment.instance].setup.name;
            if (row(std::format("instances.{}", i), setup.name, i == scene.active, note))
                controls.take_instance(i);
        }
    }
    ImGui::EndChild();
}

void draw_instance_buttons(const Scene& scene, Controls& controls, const Grip& grip) {
    command_buttons(controls, {{"file.add", icon::plus}, {"edit.duplicate", icon::copy}, {"edit.delete", icon::trash}});
    ImGui::SameLine(0, px(12));
    if (const bool held = grip.kind == Grip::Kind::Instance;
        button("instance.grip", std::format("{} Place", icon::move), lit_if(held)))
        held ? controls.select(none) : controls.take_instance(scene.active);
    tooltip("Put the gizmo on the whole instance");
    ImGui::SameLine(0, px(2));
    const Command& drive = command("view.drive");
    if (button(drive.id, std::format("{} Drive", icon::drive), lit_if(controls.is_checked(drive))))
        controls.run(drive);
    tooltip(tip_for(drive));
}

void draw_attachment(const Shown& shown, Controls& controls) {
    const std::vector<Instance>& instances = shown.scene().instances;
    const auto name_of_instance = [&](int i) { return instances[i].setup.name; };
    BoneRef carrier = shown.instance().setup.attachment;
    form_label("Hangs on");
    if (index_combo("attach.instance", instances.size(), name_of_instance, carrier.instance, "Nothing",
                    share_of_line()))
        return controls.run(carrier.instance == none ? Call{"detach"}
                                                     : call_of("attach", shown.instance_number(carrier.instance)));
    if (carrier.instance == none)
        return;
    const Skeleton& bones = instances[carrier.instance].model->bones;
    form_label("Its bone");
    if (bone_combo("attach.bone", bones, carrier.bone, nullptr, share_of_line()))
        controls.run("attach", shown.instance_number(carrier.instance), word_for_bone(bones, carrier.bone));
}

} // namespace

void draw_instance_list(const Shown& shown, Controls& controls, const Grip& grip) {
    const Scene& scene = shown.scene();
    draw_instance_rows(scene, controls);
    draw_instance_buttons(scene, controls, grip);

    const InstanceEntry& entry = *shown.document().instances[shown.instance_number(scene.active)];
    const bool hangs = shown.instance().setup.attachment.instance != none;
    const EntryForm form(controls, "instance", "");
    const IdScope scope(scene.active);
    form_label("Name");
    form.text("name", entry.name, share_of_line());
    if (scene.instances.size() > 1)
        draw_attachment(shown, controls);
    form.vector_row("position", hangs ? "Offset" : "Position", entry.position);
    form.vector_row("rotation", "Rotation", entry.rotation_degrees, "°");
    form.vector_row("scale", "Scale", entry.scale);
    form_label("");
    if (float factor = entry.scale.x; number_field(form.id_of("scale.all"), factor, px(70)))
        form.set("scale", glm::vec3(factor));
    ImGui::SameLine();
    label("on all three axes", color::dim);
    if (scene.ground == GroundKind::Terrain && !hangs) {
        form_label("Slopes");
        form.checkbox("leans", "It leans with them", entry.leans);
    }
}

} // namespace rigscope::ui
