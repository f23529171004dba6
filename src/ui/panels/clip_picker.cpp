#include "ui/panels/clip_picker.h"

#include "base/text.h"
#include "clips/labels.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

std::string title_of_clip(const ClipLibrary& library, int clip, const char* nothing) {
    if (clip == none)
        return nothing != nullptr ? nothing : "";
    const ListedClip& listed = library.clips[clip];
    if (listed.unrevised || listed.origin == ClipOrigin::Made)
        return std::format("{} {}", icon::key, listed.label);
    if (listed.origin == ClipOrigin::File || listed.origin == ClipOrigin::Mirrored)
        return listed.label;
    return std::format("{} {}", listed.origin == ClipOrigin::Cut ? icon::scissors : icon::link, listed.label);
}

bool clip_row(const std::string& id, const ClipLibrary& library, int clip, const char* nothing, bool selected) {
    if (clip == none)
        return row(id, nothing, selected);
    const ListedClip& listed = library.clips[clip];
    const std::string length = std::format("{:.2f} s", listed.clip->duration_seconds);
    const std::string title = title_of_clip(library, clip, nothing);
    const std::string fitted = cut_in_the_middle(title, ImGui::GetContentRegionAvail().x - text_width(length) - px(14));
    const bool pressed = row(id, fitted, selected, length);
    if (fitted != title || listed.label != listed.clip->name)
        tooltip(listed.clip->name);
    return pressed;
}

/// For the last item, which is the search field: the place among the results that the keys choose, or `none`.
int place_chosen_by_keys(int place, int count) {
    if (count == 0 || !(ImGui::IsItemActive() || ImGui::IsItemDeactivated()))
        return none;
    if (key_was_pressed(ImGuiKey_DownArrow))
        return (place + 1) % count;
    if (key_was_pressed(ImGuiKey_UpArrow))
        return (std::max(place, 0) + count - 1) % count;
    return pressed_enter() ? std::max(place, 0) : none;
}

/// For the current window: brings a row into view when it is not the one that was last asked for.
void scroll_to_new_row(int place) {
    int& last = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown row"), none);
    if ((std::exchange(last, place) == place && !ImGui::IsWindowAppearing()) || place == none)
        return;
    const float height = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(place) * height;
    if (top < ImGui::GetScrollY() || top + height > ImGui::GetScrollY() + ImGui::GetWindowHeight())
        ImGui::SetScrollY(std::max(top - ImGui::GetWindowHeight() / 2, 0.0F));
}

bool is_walking_the_list() {
    return key_was_pressed(ImGuiKey_DownArrow) || key_was_pressed(ImGuiKey_UpArrow);
}

/// The arrows choose without closing it.
bool dropped_clip_list(const std::string& id, const ClipLibrary& library, int& clip, const char* nothing) {
    static std::string search; // one list is dropped down at a time
    if (ImGui::IsWindowAppearing()) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    const bool chosen = clip_list(id, library, clip, nothing, search, px(340));
    if (pressed_escape() || (chosen && !is_walking_the_list()))
        ImGui::CloseCurrentPopup();
    return chosen;
}

} // namespace

bool clip_list(const std::string& id, const ClipLibrary& library, int& clip, const char* nothing, std::string& search,
               float most_height) {
    const float top = ImGui::GetCursorPosY();
    text_field(id + ".search", search, ("Search " + counted(library.clips.size(), "clip")).c_str(), -1);
    std::vector<int> found = clips_matching(library, search);
    const int first = nothing != nullptr ? 1 : 0;
    if (nothing != nullptr && search.empty())
        found.insert(found.begin(), none);
    const auto count = static_cast<int>(found.size());
    const auto current = static_cast<int>(std::ranges::find(found, clip) - found.begin());
    const int place = current < count ? current : none;
    int picked = place_chosen_by_keys(place, count);

    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    const float all_rows = static_cast<float>(std::ssize(library.clips) + first) * row_height;
    ImGui::BeginChild((id + ".rows").c_str(), {0, std::min(all_rows, most_height - (ImGui::GetCursorPosY() - top))});
    scroll_to_new_row(place);
    if (found.empty())
        label("No clip has that in its name.", color::dim);
    ImGuiListClipper clipper;
    clipper.Begin(count, row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            if (clip_row(std::format("{}.{}", id, found[i] + first), library, found[i], nothing, i == place))
                picked = i;
        }
    }
    ImGui::EndChild();
    if (picked != none)
        clip = found[picked];
    return picked != none;
}

bool clip_combo(const std::string& id, const ClipLibrary& library, int& clip, const char* nothing, float width) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    probe::mark(id, corner, corner + glm::vec2(width, ImGui::GetFrameHeight()));
    bool chosen = false;
    ImGui::SetNextItemWidth(width);
    ImGui::SetNextWindowSizeConstraints({std::max(width, px(290)), 0}, {std::max(width, px(290)), px(400)});
    if (ImGui::BeginCombo(("##" + id).c_str(), "")) {
        chosen = dropped_clip_list(id, library, clip, nothing);
        ImGui::EndCombo();
    }
    const glm::vec2 start = corner + vec(ImGui::GetStyle().FramePadding);
    const float right = corner.x + width - ImGui::GetFrameHeight();
    draw_text(start, right, color::text, cut_in_the_middle(title_of_clip(library, clip, nothing), right - start.x));
    return chosen;
}

bool clip_menu(const std::string& id, std::string_view title, const ClipLibrary& library, int& clip, float width) {
    static int pointed = none; // by the arrows, which here add nothing until Enter
    if (button(id, title, Look::Plain, width)) {
        ImGui::OpenPopup(id.c_str());
        pointed = none;
    }
    ImGui::SetNextWindowSizeConstraints({px(290), 0}, {px(290), px(400)});
    if (!ImGui::BeginPopup(id.c_str()))
        return false;
    const bool chosen = dropped_clip_list(id, library, pointed, nullptr) && !is_walking_the_list();
    ImGui::EndPopup();
    if (chosen)
        clip = pointed;
    return chosen;
}

} // namespace rigscope::ui
