#include "base/version.h"
#include "ui/commands.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

struct Line {
    std::string action;
    std::string input; ///< empty for a heading
};

std::vector<Line> help_lines() {
    std::vector<Line> lines{{"Mouse and arrows"},
                            {"Select", "Click"},
                            {"Orbit", "Left drag"},
                            {"Pan", "Middle or Shift+left drag"},
                            {"Zoom", "Wheel or right drag"},
                            {"Snap, or not, for one drag", "Ctrl"},
                            {"Cancel a drag", "Esc"},
                            {"Reset a slider", "Right click"},
                            {"Mark a range", "Ctrl+drag the ruler"},
                            {"Zoom the timeline", "Wheel, right drag"},
                            {"Turn the turret", "Left, Right"},
                            {"Raise the cannon", "Up, Down"},
                            {"Turn slowly", "Shift+arrow"}};
    for (const Menu& menu : menus()) {
        lines.push_back({menu.title});
        for (const Command& entry : menu.commands) {
            if (!entry.shortcuts.empty())
                lines.push_back({entry.title, shortcut_text(entry)});
        }
    }
    return lines;
}

void draw_line(const Line& line) {
    if (line.input.empty())
        return heading(line.action);
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos());
    const float right = start.x + ImGui::GetContentRegionAvail().x;
    const float input_start = right - text_width(line.input);
    draw_text(start, input_start - px(8), color::dim, line.action);
    draw_text({input_start, start.y}, right, color::text, line.input);
    ImGui::Dummy({0, ImGui::GetTextLineHeight()});
}

} // namespace

void draw_help(bool& is_shown) {
    if (!is_shown || !begin_dialog("help", "Keys and mouse", px(1240)))
        return;
    static const std::vector<Line> lines = help_lines();
    const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / px(290)), 1, 4);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(14), 0});
    if (ImGui::BeginTable("lines", columns, ImGuiTableFlags_SizingStretchSame)) {
        const size_t nearly_full = lines.size() / static_cast<size_t>(columns) * 3 / 4;
        size_t filled = nearly_full;
        for (const Line& line : lines) {
            const bool may_break = line.input.empty() && filled >= nearly_full;
            if (may_break && (&line == lines.data() || ImGui::TableGetColumnIndex() + 1 < columns)) {
                ImGui::TableNextColumn();
                filled = 0;
            }
            draw_line(line);
            ++filled;
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    label(std::format("Rigscope {}", version()), color::dim);
    same_line_from_right(px(90));
    if (button("help.close", "Close", Look::Lit, px(90)) || pressed_escape() || pressed_enter()) {
        is_shown = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace rigscope::ui
