#include "base/text.h"
#include "os/path.h"
#include "ui/commands.h"
#include "ui/panels/panels.h"
#include "ui/samples.h"
#include "ui/toolkit/widgets.h"

namespace rigscope::ui {
namespace {

bool begin_menu(const std::string& title, bool enabled = true) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    probe::mark("menu." + title, corner, corner + glm::vec2(text_width(title), ImGui::GetTextLineHeight()));
    return ImGui::BeginMenu(title.c_str(), enabled);
}

void draw_file_lists(Controls& controls, RecentFiles recent) {
    if (begin_menu("Open recent", !recent.empty())) {
        for (size_t i = 0; i < recent.size(); ++i) {
            if (row(std::format("recent.{}", i), os::path_to_utf8(recent[i].filename()), false,
                    os::path_to_native_utf8(recent[i].parent_path())))
                controls.run("open", recent[i]);
        }
        ImGui::Dummy({px(440), 0});
        ImGui::EndMenu();
    }
    if (begin_menu("Open a sample")) {
        for (const Sample& sample : samples) {
            if (row(std::format("sample.{}", sample.file), sample.title, false, sample.description))
                controls.run("open", sample.path());
        }
        ImGui::Dummy({px(380), 0});
        ImGui::EndMenu();
    }
}

void draw_menu_entries(std::span<const Command> entries, Controls& controls, RecentFiles recent) {
    for (const Command& entry : entries) {
        if (entry.starts_group)
            ImGui::Separator();
        if (ImGui::MenuItem(entry.title.c_str(), shortcut_text(entry).c_str(), controls.is_checked(entry),
                            controls.is_enabled(entry)))
            controls.run(entry);
        probe::mark("menu." + entry.id);
        if (entry.id == "file.open")
            draw_file_lists(controls, recent);
    }
}

} // namespace

void draw_menu_bar(Controls& controls, RecentFiles recent) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown)
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(9), px(6)});
    for (const Menu& menu : menus()) {
        if (!begin_menu(menu.title))
            continue;
        for (auto first = menu.commands.begin(); first != menu.commands.end();) {
            const auto end = std::find_if(first, menu.commands.end(),
                                          [&](const Command& entry) { return entry.submenu != first->submenu; });
            if (first->submenu.empty()) {
                draw_menu_entries({first, end}, controls, recent);
            } else if (begin_menu(first->submenu, controls.is_enabled(*first))) {
                draw_menu_entries({first, end}, controls, recent);
                ImGui::EndMenu();
            }
            first = end;
        }
        ImGui::EndMenu();
    }
    ImGui::PopStyleVar();
    ImGui::EndMainMenuBar();
}

} // namespace rigscope::ui
