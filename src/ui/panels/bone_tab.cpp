#include "ui/commands.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/form.h"

#include <cmath>

namespace rigscope::ui {
namespace {

void draw_title(const Shown& shown, Controls& controls, int bone, Syntax& syntax) {
    const Bone& data = shown.instance().model->bones[bone];
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
    const float right = start.x + ImGui::GetContentRegionAvail().x - icon_buttons_width(4) - px(6);
    const std::string name =
        cut_in_the_middle(short_name(data, shown.instance().library->rig), right - start.x - px(20));
    draw_text(start, right, color::selected, std::format("{} {}", icon_of(data.kind), name));
    ImGui::Dummy({right - start.x, ImGui::GetFrameHeight()});
    tooltip(std::format("Bone {}, {}: {}", bone, name_of(data.kind), bone_path(shown.instance().model->bones, bone)));
    same_line_from_right(icon_buttons_width(4) - px(12));
    command_buttons(controls,
                    {{"view.hide", icon::eye_shut}, {"view.isolate", icon::frame}, {"pose.reset", icon::reset}});
    ImGui::SameLine(0, px(2));
    draw_copy_menu(shown, controls, syntax);
}

void draw_pin_switch(const Shown& shown, Controls& controls, Space space, int axis) {
    const std::vector<Pin>& pins = shown.instance().setup.pins;
    const int bone = shown.selected_bone();
    const auto pin = std::ranges::find_if(
        pins, [&](const Pin& any) { return any.bone == bone && any.space == space && any.axis == axis; });
    ImGui::SameLine(0, px(2));
    if (!icon_button(std::format("rotate.{:c}.pin", 'x' + axis), icon::pin, "Keep this slider on the Pose tab",
                     lit_if(pin != pins.end(), Look::Flat)))
        return;
    if (pin != pins.end())
        return controls.run("remove", shown.address_of("pins", pin - pins.begin()));
    controls.run("add", "pins",
                 assignment("label", std::format("{} {:c}", shown.instance().model->bones[bone].name, 'X' + axis)),
                 assignment("bone", shown.bone_word(bone)), assignment("space", name_of(space)),
                 assignment("axis", std::format("{:c}", 'x' + axis)));
}

/// Returns whether any has changed. `end_line` may add to the line of each axis.
bool axis_sliders(const char* id, const char* title, glm::vec3& values, const SliderRange& range,
                  const std::function<void(int)>& end_line = {}) {
    heading(title);
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        const ImU32 axis_color = packed(axis_colors.at(axis));
        ImGui::AlignTextToFramePadding();
        label(std::string(1, static_cast<char>('X' + axis)), axis_color);
        ImGui::SameLine(px(22));
        changed |= slider(std::format("{}.{}", id, static_cast<char>('x' + axis)), values[axis], range, axis_color,
                          share_of_line(1, 1) + px(4));
        if (end_line)
            end_line(axis);
    }
    return changed;
}

/// About half the model's size, in the units of a move in this space.
float move_reach(const Shown& shown, int bone, Space space) {
    const Instance& instance = shown.instance();
    const int parent = instance.model->bones[bone].parent;
    const WorldPose& world = shown.pose().world;
    const glm::mat4& above = parent == none ? world.model_to_world : world.bone_to_world[parent];
    const float scale = space == Space::World ? 1 : glm::length(above[0]);
    const float reach = placed_rest_bounds(instance).diagonal() / scale / 2;
    return reach > 0 && std::isfinite(reach) ? std::exp2(std::round(std::log2(reach))) : 1;
}

void draw_space_choice(Tools& tools, const BoneEdit& edit) {
    const auto title = [&](const char* name, Space space) {
        return std::format("{}{}", name, edit.in(space) == SpaceEdit{} ? "" : " •");
    };
    auto chosen = static_cast<int>(tools.slider_space);
    if (segmented("space", {title("Local", Space::Local), title("Parent", Space::Parent), title("World", Space::World)},
                  chosen, share_of_line()))
        tools.set_space(all_spaces.at(chosen));
}

} // namespace

void draw_bone_tab(const Shown& shown, Controls& controls, Tools& tools, Syntax& syntax) {
    if (!shown.has_selection()) {
        draw_vehicle_sliders(shown, controls);
        ImGui::Spacing();
        paragraph("Click a part of the model, or a bone in the tree, to turn, move or scale it. A click on a skin "
                  "also shows which bones move it there.",
                  color::dim);
        return;
    }
    const int bone = shown.selected_bone();
    draw_title(shown, controls, bone, syntax);

    BoneEdit edit = shown.instance().edit_of(bone);
    draw_space_choice(tools, edit);
    const Space space = tools.slider_space;
    const float reach = move_reach(shown, bone, space);
    const auto change = [&](const std::string& address, const glm::vec3& value) {
        controls.run("edit", shown.bone_word(bone), assignment(address, value));
    };
    const auto pin_switch = [&](int axis) { draw_pin_switch(shown, controls, space, axis); };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(2)});
    {
        // A number being typed belongs to the bone and space that it was begun in.
        const IdScope scope(3 * bone + static_cast<int>(space));
        if (axis_sliders("rotate", "Rotate", edit.in(space).turn_degrees, {-180, 180, 0, 1, "°"}, pin_switch))
            change(std::format("{}.turn", name_of(space)), edit.in(space).turn_degrees);
        draw_override_note(shown, bone);
        if (axis_sliders("move", "Move", edit.in(space).move, {-reach, reach, 0, reach / 128}))
            change(std::format("{}.move", name_of(space)), edit.in(space).move);
        if (axis_sliders("scale", "Scale", edit.scale, {0, 3, 1, 1.0F / 64}))
            change("scale", edit.scale);
        ImGui::AlignTextToFramePadding();
        label("All", color::dim);
        ImGui::SameLine(px(22));
        if (float factor = edit.scale.x;
            slider("scale.all", factor, {0, 3, 1, 1.0F / 64}, color::accent, share_of_line(1, 1) + px(4)))
            change("scale", glm::vec3(factor));
    }
    draw_bone_facts(shown, controls);
    ImGui::PopStyleVar();
}

} // namespace rigscope::ui
