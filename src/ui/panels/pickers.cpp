#include "ui/panels/pickers.h"

#include "base/shared_prefix.h"
#include "base/text.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

void tick_range(std::set<int>& ticked, int first, int end, bool on) {
    for (int bone = first; bone < end; ++bone) {
        if (on)
            ticked.insert(bone);
        else
            ticked.erase(bone);
    }
}

void draw_tick_row(const std::string& id, const Skeleton& bones, int bone, std::string_view prefix,
                   std::set<int>& ticked) {
    constexpr int deepest_shown = 14;
    int depth = 0;
    for (int above = bones[bone].parent; above != none && depth < deepest_shown; above = bones[above].parent)
        ++depth;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(10) * static_cast<float>(depth));
    if (bool on = ticked.contains(bone); checkbox(id, "", on))
        tick_range(ticked, bone, bone + 1, on);
    ImGui::SameLine();
    const int end = bones[bone].subtree_end;
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos());
    draw_text(start + glm::vec2(0, ImGui::GetStyle().FramePadding.y), start.x + share_of_line(1, 1), color::text,
              cut_in_the_middle(bones[bone].name.substr(shared_prefix_length(bones[bone].name, prefix)),
                                share_of_line(1, 1)));
    ImGui::Dummy({0, 0});
    if (end == bone + 1)
        return;
    same_line_from_right(icon_buttons_width(1));
    const bool whole = std::distance(ticked.lower_bound(bone), ticked.lower_bound(end)) == end - bone;
    if (icon_button(id + ".subtree", icon::skeleton, "The bone and all below it", lit_if(whole, Look::Flat)))
        tick_range(ticked, bone, end, !whole);
}

} // namespace

bool index_combo(const std::string& id, size_t count, const std::function<std::string(int)>& text_of, int& index,
                 const char* nothing, float width) {
    const int first = nothing != nullptr ? 1 : 0;
    int chosen = index + first;
    combo(
        id, static_cast<int>(count) + first, [&](int i) { return i < first ? nothing : text_of(i - first); }, chosen,
        width);
    return std::exchange(index, chosen - first) != chosen - first;
}

bool bone_combo(const std::string& id, const Skeleton& bones, int& bone, const char* nothing, float width) {
    const std::string prefix = prefix_of_bones(bones);
    const auto text_of = [&](int i) { return bones[i].name.substr(shared_prefix_length(bones[i].name, prefix)); };
    return index_combo(id, bones.size(), text_of, bone, nothing, width);
}

bool bone_ticks(const std::string& id, const Skeleton& bones, std::set<int>& ticked, const glm::vec2& size) {
    const size_t before = ticked.size();
    const auto count = static_cast<int>(bones.size());
    if (button(id + ".all", "All"))
        tick_range(ticked, 0, count, true);
    ImGui::SameLine();
    if (button(id + ".none", "None"))
        ticked.clear();
    ImGui::SameLine();
    label(counted(ticked.size(), "bone") + " ticked", color::dim);

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(2), px(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(2)});
    ImGui::BeginChild(id.c_str(), im(size), true);
    const std::string prefix = prefix_of_bones(bones);
    ImGuiListClipper clipper;
    clipper.Begin(count, ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int bone = clipper.DisplayStart; bone < clipper.DisplayEnd; ++bone)
            draw_tick_row(std::format("{}.{}", id, bone), bones, bone, prefix, ticked);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    return ticked.size() != before;
}

} // namespace rigscope::ui
