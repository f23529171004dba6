#include "drivers/readout.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

void draw_control_pin(const Shown& shown, Controls& controls, const VehicleControl& control) {
    const DriveBinding& hinge = control.hinges[0];
    const bool is_pinned = std::ranges::any_of(shown.instance().setup.pins, [&](const Pin& pin) {
        return pin.bone == hinge.bone && pin.space == Space::Local && pin.axis == hinge.axis;
    });
    ImGui::SameLine(0, px(2));
    const EnabledIf enabled(!is_pinned);
    if (!icon_button(std::format("control.{}.pin", control.name), icon::pin,
                     "Pin it on the Pose tab, where you can change its limits", lit_if(is_pinned, Look::Flat)))
        return;
    for (const DriveBinding& one : control.hinges) {
        const std::string& name = shown.instance().model->bones[one.bone].name;
        controls.run("add", "pins", assignment("label", control.hinges.size() == 1 ? control.title : name),
                     assignment("bone", shown.bone_word(one.bone)),
                     assignment("axis", std::format("{:c}", 'x' + one.axis)),
                     assignment("low", one.reversed ? -control.high_degrees : control.low_degrees),
                     assignment("high", one.reversed ? -control.low_degrees : control.high_degrees));
    }
    controls.show_tab("Pose");
}

void draw_control(const Shown& shown, Controls& controls, const VehicleControl& control) {
    const DriveBinding& hinge = control.hinges[0];
    const glm::vec2 range = range_of(control, shown.instance().setup);
    ImGui::AlignTextToFramePadding();
    label(control.title);
    tooltip(std::format("{}{} about its {}{:c} axis, from {:g}° to {:g}°",
                        shown.instance().model->bones[hinge.bone].name,
                        control.hinges.size() > 1 ? " and its like, each" : "", hinge.reversed ? "−" : "+",
                        'X' + hinge.axis, range.x, range.y));
    ImGui::SameLine(px(94));
    if (float degrees = degrees_of(control, shown.instance());
        slider("control." + control.name, degrees, {range.x, range.y, std::clamp(0.0F, range.x, range.y), 1, "°"},
               color::accent, share_of_line(1, 1) + px(4)))
        controls.run("control", control.name, degrees);
    draw_control_pin(shown, controls, control);
    draw_override_note(shown, hinge.bone);
}

} // namespace

void draw_override_note(const Shown& shown, int bone) {
    const Instance& instance = shown.instance();
    const std::string_view driver = overriding_driver(instance.setup.drivers, instance.model->bones, bone);
    if (driver.empty())
        return;
    paragraph(std::format("{} {} on the Drivers tab overrides this turn.", icon::info, driver), color::edited);
    probe::mark(std::format("overridden.{}", bone));
}

void draw_vehicle_sliders(const Shown& shown, Controls& controls) {
    const std::span<const VehicleControl> ready = shown.vehicle_controls();
    if (ready.empty() || !section("Vehicle", 0))
        return;
    for (const VehicleControl& control : ready)
        draw_control(shown, controls, control);
    if (first_control(ready, VehicleControl::Kind::Turret) != nullptr)
        paragraph("Click the ground to aim there.", color::dim);
}

} // namespace rigscope::ui
