#include "ui/toolkit/form.h"

#include "render/draw_list.h"
#include <cmath>

namespace rigscope::ui {

bool section(const char* title, size_t count, bool open_at_first) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, color::control);
    const std::string text =
        count == 0 ? std::format("{0}###{0}", title) : std::format("{0} ({1})###{0}", title, count);
    const bool open = ImGui::CollapsingHeader(text.c_str(), open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    probe::mark(std::format("section.{}", title));
    return open;
}

void form_label(std::string_view name) {
    ImGui::AlignTextToFramePadding();
    label(name, color::dim);
    ImGui::SameLine(px(76));
}

float share_of_line(int count, int icon_buttons) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - icon_buttons_width(icon_buttons);
    return std::max(std::floor(room / static_cast<float>(count) - spacing), px(24));
}

bool name_field(const std::string& id, std::string& name, float width) {
    static std::string typed; // as in number_field
    if (std::string text = name; text_field(id, text, "", width))
        typed = text;
    return ImGui::IsItemDeactivatedAfterEdit() && !pressed_escape() && std::exchange(name, typed) != typed;
}

bool vector_row(const std::string& id, std::string_view name, glm::vec3& value, std::string_view unit) {
    form_label(name);
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0)
            ImGui::SameLine();
        const float width = share_of_line(3 - axis) - px(10);
        label(std::format("{:c}", 'X' + axis), packed(axis_colors.at(axis)));
        ImGui::SameLine(0, px(2));
        changed |= number_field(std::format("{}.{:c}", id, 'x' + axis), value[axis], width, unit);
    }
    return changed;
}

bool icon_switch(const std::string& id, const char* icon, std::string_view tip, bool& value) {
    ImGui::SameLine();
    const bool pressed = icon_button(id, icon, tip, lit_if(value));
    value = value != pressed;
    return pressed;
}

bool remove_button(const std::string& id) {
    ImGui::SameLine();
    return icon_button(id + ".remove", icon::trash, "Remove", Look::Flat);
}

} // namespace rigscope::ui
