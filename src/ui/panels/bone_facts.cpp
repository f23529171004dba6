#include "base/text.h"
#include "pose/world.h"
#include "render/draw_list.h"
#include "scene/bone_text.h"
#include "ui/commands.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/form.h"

#include <format>

namespace rigscope::ui {
namespace {

void copy(const Shown& shown, Controls& controls, std::string_view what, const std::string& text) {
    ImGui::SetClipboardText(text.c_str());
    controls.set_status(
        std::format("Copied the {} of {}", what, shown.instance().model->bones[shown.selected_bone()].name));
}

glm::mat4 local_matrix(const Shown& shown) {
    const Instance& instance = shown.instance();
    return bone_to_parent(instance.model->bones, shown.pose(), instance.setup.edits, shown.selected_bone());
}

void readout_row(const char* title, const glm::dvec3& values) {
    ImGui::TableNextColumn();
    label(title, color::dim);
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::TableNextColumn();
        label(compact_number(values[axis]));
    }
}

void draw_readout(const char* title, const glm::mat4& matrix, const glm::vec3* pivot) {
    heading(title);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(2), px(1)});
    if (ImGui::BeginTable(title, 4, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        for (size_t axis = 0; axis < 3; ++axis) {
            ImGui::TableNextColumn();
            label(std::array{"X", "Y", "Z"}.at(axis), packed(axis_colors.at(axis)));
        }
        const BoneTransform parts = decompose(matrix);
        readout_row("Position", parts.translation);
        readout_row("Rotation", glm::round(to_euler_degrees(parts.rotation) * 1e3) / 1e3);
        readout_row("Scale", parts.scale);
        if (pivot != nullptr && glm::distance(*pivot, parts.translation) > 1e-5F * (1 + glm::length(*pivot)))
            readout_row("Pivot", *pivot);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

void draw_bind_difference(const Instance& instance, int bone) {
    const BoneTransform& rest = instance.model->bones[bone].rest;
    const BoneTransform& bind = instance.library->bind_pose.bones[bone];
    if (rest == bind)
        return;
    const float degrees = glm::degrees(radians_between(rest.rotation, bind.rotation));
    const float distance = glm::distance(rest.translation, bind.translation);
    heading("Rest against bind pose");
    if (degrees < 0.01F &&
        distance <= 1e-4F * (glm::length(rest.translation) + 1e-2F * instance.model->rest_bounds.diagonal()))
        label("They are the same.", color::dim);
    else
        label(std::format("{:.2f}° and {} units apart", degrees, compact_number(distance)));
}

void draw_user_properties(const Shown& shown, Controls& controls) {
    const std::vector<UserProperty>& properties = shown.instance().model->bones[shown.selected_bone()].properties;
    if (properties.empty())
        return;
    heading("User properties");
    constexpr size_t longest_tip = 2000;
    for (size_t i = 0; i < properties.size(); ++i) {
        const std::string text = property_text(properties[i]);
        const std::string name = printable(properties[i].name);
        std::vector<std::string> lines; // 3ds Max keeps all of a node's settings in one property, a line each
        for (const std::string_view one : split(std::string_view(text).substr(0, longest_tip), "\r\n"))
            lines.push_back(printable(one));
        const std::string line = cut_in_the_middle(join(lines, "; "), ImGui::GetContentRegionAvail().x / 2);
        if (row(std::format("property.{}", i), name, false, line))
            copy(shown, controls, name, text);
        tooltip(std::format("{}: {} (click to copy)", name, join(lines, "\n")));
    }
}

} // namespace

void copy_world_matrix(const Shown& shown, Controls& controls, Syntax syntax) {
    copy(shown, controls, "world matrix", matrix_text(shown.pose().world.bone_to_world[shown.selected_bone()], syntax));
}

void draw_copy_menu(const Shown& shown, Controls& controls, Syntax& syntax) {
    if (icon_button("copy", icon::copy, "Copy the bone's index, path or matrices"))
        ImGui::OpenPopup("copy");
    if (!ImGui::BeginPopup("copy"))
        return;
    const int bone = shown.selected_bone();
    if (auto chosen = static_cast<int>(syntax); segmented("copy.syntax", {"glm", "XNA C#", "JSON"}, chosen, px(250)))
        syntax = static_cast<Syntax>(chosen);
    if (row("copy.world", "World matrix", false, shortcut_text(command("edit.copy"))))
        copy_world_matrix(shown, controls, syntax);
    if (row("copy.local", "Local matrix"))
        copy(shown, controls, "local matrix", matrix_text(local_matrix(shown), syntax));
    ImGui::Separator();
    if (row("copy.index", "Index", false, std::to_string(bone)))
        copy(shown, controls, "index", std::to_string(bone));
    if (row("copy.path", "Path"))
        copy(shown, controls, "path", bone_path(shown.instance().model->bones, bone));
    if (row("copy.bone", "Everything, as JSON"))
        copy(shown, controls, "JSON", bone_json(shown.instance(), shown.pose(), bone));
    ImGui::EndPopup();
}

void draw_bone_facts(const Shown& shown, Controls& controls) {
    const int bone = shown.selected_bone();
    const Pose& pose = shown.pose();
    draw_readout("Local transform", local_matrix(shown), nullptr);
    draw_readout("World transform", pose.world.bone_to_world[bone], &pose.world.pivots[bone]);
    draw_bind_difference(shown.instance(), bone);
    draw_user_properties(shown, controls);
}

} // namespace rigscope::ui
