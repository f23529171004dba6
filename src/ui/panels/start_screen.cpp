#include "base/files.h"
#include "os/path.h"
#include "ui/commands.h"
#include "ui/panels/panels.h"
#include "ui/samples.h"
#include "ui/toolkit/fonts.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {

void draw_start_screen(Controls& controls, RecentFiles recent) {
    constexpr size_t most_recent_shown = 6;
    const size_t recent_count = std::min(recent.size(), most_recent_shown);
    const glm::vec2 room = vec(ImGui::GetWindowSize());
    const auto lines = static_cast<float>(samples.size() + recent_count);
    const glm::vec2 size = glm::min(glm::vec2(px(500), px(270 + 26 * lines)), room);
    ImGui::SetCursorPos(im((room - size) * glm::vec2(0.5F, 0.45F)));
    begin_padded_child("start", im(size));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(10)});

    ImGui::PushFont(title_font());
    label("Rigscope");
    ImGui::PopFont();
    paragraph("Drop a rigged model or a folder on this window, or open one: FBX, DirectX .X, dotXSI, glTF, COLLADA, "
              "BVH, OBJ and more.",
              color::dim);
    const Command& open = command("file.open");
    if (button("start.open", std::format("{}  Open a model…", icon::folder_open), Look::Lit))
        controls.run(open);
    tooltip(tip_for(open));
    ImGui::SameLine();
    if (button("start.folder", std::format("{}  Open a folder…", icon::folder)))
        controls.run("browse");

    heading("Samples");
    for (const Sample& sample : samples) {
        if (row(std::format("start.{}", sample.file), std::format("{}  {}", icon::mesh, sample.title), false,
                sample.description))
            controls.run("open", sample.path());
    }
    if (recent_count > 0)
        heading("Recent");
    for (size_t i = 0; i < recent_count; ++i) {
        if (row(std::format("start.recent.{}", i), std::format("{}  {}", icon::recent, shown(recent[i].filename())),
                false, os::path_to_native_utf8(recent[i].parent_path())))
            controls.run("open", recent[i]);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace rigscope::ui
