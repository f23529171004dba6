#include "base/files.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <array>

namespace rigscope::ui {
namespace {

/// A card of fixed width whose top centre is at `anchor`. End it with ImGui::End.
void begin_card(const char* id, const glm::vec2& anchor, float width) {
    ImGui::SetNextWindowPos(im(anchor), ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, px(260)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(14), px(10)});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

/// Returns whether to cancel.
bool draw_progress(const Progress& load) {
    constexpr std::array<const char*, 4> stages{"Reading the file", "Building meshes", "Sampling clips",
                                                "Loading textures"};
    constexpr std::array<float, 4> reached_at_stage{0.1F, 0.55F, 0.7F, 0.85F};
    const auto stage = static_cast<size_t>(*load.stage);
    bold_label(shown(load.file.filename()));
    ImGui::ProgressBar((static_cast<float>(load.done) + reached_at_stage.at(stage)) / static_cast<float>(load.total),
                       {-1, px(6)}, "");
    ImGui::AlignTextToFramePadding();
    label(stages.at(stage), color::dim);
    same_line_from_right(px(80));
    return button("load.cancel", "Cancel", Look::Plain, px(80));
}

void draw_message(const std::string& id, const char* mark, ImU32 mark_color, std::string& text, glm::vec2& anchor,
                  float width) {
    if (text.empty())
        return;
    begin_card(id.c_str(), anchor, width);
    label(mark, mark_color);
    ImGui::SameLine();
    paragraph(text);
    ImGui::Dummy({0, 0});
    same_line_from_right(px(80));
    if (button(id + ".dismiss", "Dismiss", Look::Plain, px(80)))
        text.clear();
    anchor.y += ImGui::GetWindowHeight() + px(8);
    ImGui::End();
}

void draw_reload_report(Messages& messages) {
    constexpr size_t most_shown = 5;
    const std::vector<Difference>& report = messages.reload_report;
    bold_label("The reload changed");
    for (size_t i = 0; i < std::min(report.size(), most_shown); ++i) {
        label(report[i].message);
        probe::mark("change." + report[i].kind);
    }
    ImGui::AlignTextToFramePadding();
    label(report.size() > most_shown ? std::format("and {} more, on the Model tab", report.size() - most_shown) : "",
          color::dim);
    same_line_from_right(px(80));
    messages.shows_reload_report = !button("report.dismiss", "Dismiss", Look::Plain, px(80));
}

} // namespace

bool draw_notices(const std::optional<Progress>& progress, Messages& messages) {
    bool cancels = false;
    const float room = ImGui::GetWindowWidth() - px(24);
    glm::vec2 anchor = vec(ImGui::GetWindowPos()) + glm::vec2(ImGui::GetWindowWidth() / 2, px(48));
    if (progress && progress->stage) {
        begin_card("progress", anchor, std::min(px(340), room));
        cancels = draw_progress(*progress);
        anchor.y += ImGui::GetWindowHeight() + px(8);
        ImGui::End();
    }
    draw_message("error", icon::warning, color::error, messages.error, anchor, std::min(px(560), room));
    draw_message("notice", icon::info, color::edited, messages.notice, anchor, std::min(px(560), room));
    if (messages.shows_reload_report && !messages.reload_report.empty()) {
        begin_card("report", anchor, std::min(px(560), room));
        draw_reload_report(messages);
        ImGui::End();
    }
    return cancels;
}

} // namespace rigscope::ui
