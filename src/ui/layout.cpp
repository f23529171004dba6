#include "ui/layout.h"

#include "base/files.h"
#include "ui/panels/panels.h"
#include "ui/prompt.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

template <typename Draw>
void panel(const char* id, const glm::vec2& low, const glm::vec2& high, ImGuiWindowFlags flags, const Draw& draw) {
    ImGui::SetCursorScreenPos(im(low));
    begin_padded_child(id, im(glm::max(high - low, 1.0F)), flags);
    draw();
    ImGui::EndChild();
}

/// Returns where the pointer is along `axis` while it drags the splitter.
std::optional<float> splitter(const char* id, const glm::vec2& low, const glm::vec2& high, int axis) {
    ImGui::SetCursorScreenPos(im(low));
    ImGui::InvisibleButton(id, im(glm::max(high - low, 1.0F)));
    probe::mark(id);
    const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (hot)
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(high), hot ? color::accent : color::well);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 1))
        return std::nullopt;
    return vec(ImGui::GetMousePos())[axis];
}

/// A stored length in pixels, kept between a least length and a share of the room.
float fitted(float length, float least, float room) {
    return std::round(std::min(px(std::max(length, least)), room));
}

} // namespace

void Layout::draw_workbench(const glm::vec2& low, const glm::vec2& high) {
    Settings& settings = desk_.settings;
    const glm::vec2 size = high - low;
    const float gap = std::round(px(4));
    const bool animated = is_animated(shown_.scene());
    const float left = low.x + fitted(settings.tree_width, 150, size.x * 0.3F);
    const float right = high.x - fitted(settings.properties_width, Properties::least_width(shown_), size.x * 0.4F);
    const float bottom = high.y - (animated ? fitted(settings.timeline_height, timeline_.least_height(), size.y * 0.6F)
                                            : std::round(px(32)));

    if (const auto x = splitter("split.tree", {left, low.y}, {left + gap, bottom - gap}, 0))
        settings.tree_width = (*x - low.x) / px(1);
    if (const auto x = splitter("split.properties", {right - gap, low.y}, {right, bottom - gap}, 0))
        settings.properties_width = (high.x - *x) / px(1);
    if (const auto y = splitter("split.timeline", {low.x, bottom - gap}, {high.x, bottom}, 1); y && animated)
        settings.timeline_height = (high.y - *y) / px(1);

    findings_.of(shown_.instance()); // so that every panel of this frame has the review that has just come in
    // The properties come first, so that a number being typed is taken before a click elsewhere changes the selection.
    panel("properties", {right, low.y}, {high.x, bottom - gap}, 0,
          [&] { properties_.draw(shown_, controls_, desk_, findings_); });
    controls_.flush();
    panel("timeline", {low.x, bottom}, high, unscrolled,
          [&] { timeline_.draw(shown_, controls_, desk_.timeline, findings_); });
    controls_.flush();
    panel("tree", low, {left, bottom - gap}, 0, [&] { draw_left_column(); });
    controls_.flush();
    panel("viewport", {left + gap, low.y}, {right - gap, bottom - gap}, ImGuiWindowFlags_NoBackground | unscrolled,
          [&] {
              viewport_.take_input(shown_, controls_, desk_.tools, desk_.attention);
              controls_.flush();
              viewport_.draw_marks(shown_, controls_, desk_.tools, desk_.attention);
              draw_statistics(desk_.statistics);
              draw_cards();
          });
}

void Layout::draw_left_column() {
    if (!begin_shrinking_tab_bar("left"))
        return;
    const auto begin_tab = [](const char* title, bool is_wanted) {
        const bool is_open = ImGui::BeginTabItem(title, nullptr, is_wanted ? ImGuiTabItemFlags_SetSelected : 0);
        probe::mark(std::format("tab.{}", title));
        return is_open;
    };
    if (begin_tab("Bones", desk_.attention.wants_search)) {
        bone_tree_.draw(shown_, controls_, desk_.attention);
        ImGui::EndTabItem();
    }
    // A new tab bar takes no wish in its first frame, so the wish stays until it is met.
    if (begin_tab("Files", desk_.attention.wants_files_shown)) {
        desk_.attention.wants_files_shown = false;
        file_browser_.draw(shown_, controls_);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void Layout::draw_cards() {
    if (desk_.dialogs.shows_script && shown_.is_open())
        draw_script(session_.script(), desk_.dialogs.shows_script, controls_);
    if (draw_notices(session_.progress(), desk_.messages)) {
        session_.cancel();
        desk_.messages.status = "Loading was cancelled";
    }
}

std::filesystem::path Layout::usual_folder() const {
    if (!desk_.settings.recent_files.empty())
        return desk_.settings.recent_files[0].parent_path();
    std::error_code error;
    return std::filesystem::current_path(error);
}

/// Only the first that has something to ask shows.
void Layout::draw_dialogs() {
    if (const std::optional<std::string> answer = draw_prompt(session_.question()))
        session_.answer(*answer);
    if (const auto file = file_dialog_.draw(session_.file_question(), usual_folder()))
        session_.answer_with_file(*file);
    if (draw_picture_progress(session_.progress()))
        session_.cancel();
    exporter_.draw(desk_.dialogs.shows_export, shown_, controls_);
    if (shown_.is_open())
        draw_cut_editor(shown_, controls_, desk_.dialogs.cut);
    if (desk_.dialogs.shows_palette)
        palette_.draw(desk_.dialogs, shown_.is_open() ? session_.suggested_path("").parent_path() : usual_folder(),
                      controls_);
    texture_viewer_.draw(shown_, desk_.dialogs.texture);
    draw_help(desk_.dialogs.shows_help);
}

std::string window_title(const Session& session) {
    if (!session.is_open())
        return "Rigscope";
    return std::format("{}{} – Rigscope", session.has_unsaved_work() ? "• " : "",
                       shown(session.main_file().filename()));
}

void Layout::draw() {
    desk_.attention.hovered = {};
    draw_menu_bar(controls_, desk_.settings.recent_files);
    controls_.flush();
    const glm::vec2 low(0, ImGui::GetFrameHeight());
    const glm::vec2 high = vec(ImGui::GetIO().DisplaySize);
    const float status_top = high.y - std::round(ImGui::GetTextLineHeight() + px(7));

    ImGui::SetNextWindowPos(im(low));
    ImGui::SetNextWindowSize(im(high - low));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("root", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | unscrolled);
    ImGui::PopStyleVar(2);
    if (shown_.is_open()) {
        draw_workbench(low, {high.x, status_top});
    } else {
        panel("empty", low, {high.x, status_top}, unscrolled, [&] {
            if (shown_.browser().is_chosen()) {
                desk_.attention.wants_files_shown = true; // beside whichever is opened
                file_browser_.draw(shown_, controls_);
            } else {
                draw_start_screen(controls_, desk_.settings.recent_files);
            }
            draw_cards();
        });
    }
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::well);
    panel("status", {0, status_top}, high, unscrolled, [&] {
        draw_status_bar(shown_, controls_,
                        desk_.statistics.has_textures_to_come ? "Decoding textures…" : desk_.messages.status,
                        findings_);
    });
    ImGui::PopStyleColor();
    file_browser_.end_frame();
    draw_dialogs();
    close_menus_on_escape();
    ImGui::End();
    controls_.flush();
}

} // namespace rigscope::ui
