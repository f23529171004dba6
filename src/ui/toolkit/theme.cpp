#include "ui/toolkit/theme.h"

#include <cmath>

namespace rigscope::ui {
namespace {

float current_scale = 1;

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses)
            style.Colors[use] = ImGui::ColorConvertU32ToFloat4(value);
    };
    set(color::text, {ImGuiCol_Text});
    set(color::dim, {ImGuiCol_TextDisabled});
    set(color::panel, {ImGuiCol_WindowBg, ImGuiCol_ChildBg, ImGuiCol_Tab});
    set(IM_COL32(37, 39, 46, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(color::well, {ImGuiCol_MenuBarBg, ImGuiCol_FrameBg});
    set(IM_COL32(38, 41, 48, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(color::control, {ImGuiCol_Button, ImGuiCol_TabActive, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    set(IM_COL32(62, 67, 78, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(color::accent, {ImGuiCol_ButtonActive, ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    set(color::dim, {ImGuiCol_SliderGrab});
    set(faded(color::accent, 0.38F), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(faded(color::accent, 0.24F), {ImGuiCol_HeaderHovered});
    set(0, {ImGuiCol_ScrollbarBg});
    set(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

void apply_theme(float scale) {
    current_scale = scale;
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    set_colors(style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {4, 2};
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.WindowRounding = style.PopupRounding = 6;
    style.GrabMinSize = 9;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
}

float px(float length) {
    return length * current_scale;
}

} // namespace rigscope::ui
