#include "ui/panels/properties.h"

#include "ui/panels/panels.h"
#include "ui/toolkit/compatibility.h"
#include "ui/toolkit/widgets.h"

namespace rigscope::ui {
namespace {

/// So that every title fits the narrowest panel. It pushes two variables.
void push_narrow_tabs() {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {0, 0});
}

template <typename Draw>
void tab(const char* title, const std::string& wanted, const Draw& draw) {
    push_narrow_tabs();
    const bool open = ImGui::BeginTabItem(title, nullptr, wanted == title ? ImGuiTabItemFlags_SetSelected : 0);
    ImGui::PopStyleVar(2);
    probe::mark(std::format("tab.{}", title));
    if (!open)
        return;
    ImGui::BeginChild(title);
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

bool has_body_tab(const Shown& shown) {
    return !shown.instance().library->sources.borrowed.empty();
}

} // namespace

float Properties::least_width(const Shown& shown) {
    return has_body_tab(shown) ? 414 : 372;
}

void Properties::draw(const Shown& shown, Controls& controls, Desk& desk, Findings& findings) {
    push_narrow_tabs();
    const bool is_shown = begin_shrinking_tab_bar("tabs");
    ImGui::PopStyleVar(2);
    if (!is_shown)
        return;
    const std::string wanted = std::exchange(desk.attention.wanted_tab, "");
    tab("Bone", wanted, [&] { draw_bone_tab(shown, controls, desk.tools, desk.settings.syntax); });
    tab("Pose", wanted, [&] { draw_pose_tab(shown, controls, pose_name_); });
    tab("Clips", wanted, [&] { draw_clips_tab(shown, controls, desk.dialogs.cut); });
    tab("Keys", wanted, [&] { keys_tab_.draw(shown, controls, desk.timeline.keys); });
    if (has_body_tab(shown))
        tab("Body", wanted, [&] { body_tab_.draw(shown, controls, desk.tools.body); });
    tab("Drivers", wanted, [&] { draw_drivers_tab(shown, controls, desk.tools.grip); });
    tab("Scene", wanted, [&] { draw_scene_tab(shown, controls, desk.tools.grip); });
    tab("Model", wanted, [&] { draw_model_tab(shown, controls, findings, desk.messages.reload_report, desk.dialogs); });
    bool shows_fixes = false;
    tab("Fix", wanted, [&] {
        fix_tab_.draw(shown, controls, desk.tools.grip, findings);
        shows_fixes = true;
    });
    if (!shows_fixes && desk.tools.grip.kind == Grip::Kind::Pivot) // elsewhere the gizmo is expected to pose
        desk.tools.grip = {};
    ImGui::EndTabBar();
}

} // namespace rigscope::ui
