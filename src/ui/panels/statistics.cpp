#include "base/text.h"
#include "os/memory.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/widgets.h"

namespace rigscope::ui {

void draw_statistics(const FrameStatistics& statistics) {
    if (!statistics.are_shown)
        return;
    const FrameCounts& counts = statistics.counts;
    const std::string text =
        std::format("{:.1f} ms · {} · {} · {} MB", 1000 * statistics.seconds, counted(counts.draw_calls, "draw call"),
                    counted(counts.triangles, "triangle"), os::resident_bytes() >> 20U);
    const glm::vec2 size(text_width(text) + px(14), ImGui::GetFrameHeight());
    const glm::vec2 corner = vec(ImGui::GetWindowPos()) + glm::vec2(px(8), ImGui::GetWindowHeight() - size.y - px(8));
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), faded(color::well, 0.85F), px(4));
    draw_text(corner + vec(ImGui::GetStyle().FramePadding), corner.x + size.x, color::text, text);
    probe::mark("statistics", corner, corner + size);
}

} // namespace rigscope::ui
