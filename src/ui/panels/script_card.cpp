#include "base/text.h"
#include "session/script.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {

void draw_script(std::span<const Call> calls, bool& is_shown, Controls& controls) {
    constexpr float most_lines = 9;
    const glm::vec2 room = vec(ImGui::GetWindowSize());
    const float width = std::min(px(480), room.x - px(24));
    ImGui::SetNextWindowPos(im(vec(ImGui::GetWindowPos()) + glm::vec2(px(8), room.y - px(8))), ImGuiCond_Always,
                            {0, 1});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(8)});
    ImGui::Begin("script", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();

    ImGui::AlignTextToFramePadding();
    bold_label("What you did");
    ImGui::SameLine();
    label("for rigscope run", color::dim);
    same_line_from_right(icon_buttons_width(3));
    if (icon_button("script.copy", icon::copy, "Copy the script")) {
        ImGui::SetClipboardText(script_for(calls).c_str());
        controls.set_status(std::format("Copied {}", counted(calls.size(), "line")));
    }
    ImGui::SameLine();
    if (icon_button("script.save", icon::save, "Save the script…"))
        controls.run("save-script");
    ImGui::SameLine();
    is_shown = !icon_button("script.close", icon::close, "Close", Look::Flat);

    const float line_height = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("lines", {0, line_height * std::clamp(static_cast<float>(calls.size()), 1.0F, most_lines)});
    const bool was_at_the_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - line_height / 2;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(calls.size()), line_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            label(line_for(calls[i]));
    }
    if (was_at_the_end)
        ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::End();
}

} // namespace rigscope::ui
