#include "ui/toolkit/text.h"

#include "base/text.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/fonts.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope::ui {
namespace {

std::string showable(std::string_view text) {
    constexpr size_t longest = 2000;
    std::string shown = printable(text.substr(0, longest));
    request_glyphs(shown);
    return shown;
}

float width_of(std::string_view shown) {
    return ImGui::CalcTextSize(shown.data(), shown.data() + shown.size()).x;
}

} // namespace

float text_width(std::string_view text) {
    return width_of(showable(text));
}

bool draw_text(const glm::vec2& position, float right, ImU32 color, std::string_view text) {
    std::string shown = showable(text);
    const bool cut = position.x + width_of(shown) > right + 1;
    if (cut) {
        const char* end = nullptr;
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), right - position.x - width_of("…"), 0, shown.data(),
                                        shown.data() + shown.size(), &end);
        shown.resize(static_cast<size_t>(end - shown.data()));
        shown += "…";
    }
    ImGui::GetWindowDrawList()->AddText(im(glm::floor(position)), ImGui::GetColorU32(color), shown.data(),
                                        shown.data() + shown.size());
    return cut;
}

void label(std::string_view text, ImU32 color) {
    const float room = ImGui::GetContentRegionAvail().x;
    const float width = text_width(text);
    // An empty text item puts the line where ImGui would, beside framed controls too.
    ImGui::BeginGroup();
    ImGui::TextUnformatted("");
    const glm::vec2 position = vec(ImGui::GetItemRectMin());
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(std::min(width, room), 1.0F), ImGui::GetTextLineHeight()});
    ImGui::EndGroup();
    if (draw_text(position, position.x + room, color, text))
        tooltip(text);
}

void paragraph(std::string_view text, ImU32 color) {
    // ImGui would also break after a full stop, which cuts 0.07 and tank.fbx in two. It still breaks overlong words.
    const std::string shown = broken_at_blanks(showable(text), ImGui::GetContentRegionAvail().x, width_of);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void bold_label(std::string_view text) {
    ImGui::PushFont(bold_font());
    label(text);
    ImGui::PopFont();
}

void heading(std::string_view text) {
    ImGui::Spacing();
    bold_label(text);
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return;
    const std::string shown = showable(text);
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[0]);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(380));
    ImGui::PushStyleColor(ImGuiCol_Text, color::text);
    ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

std::string compact_number(double value) {
    const double size = std::abs(value);
    if (!(size < 1e7))
        return std::format("{:.2e}", value);
    const int decimals = size < 10 ? 4 : size < 100 ? 3 : size < 1e3 ? 2 : size < 1e4 ? 1 : 0;
    const double unit = std::pow(10.0, decimals);
    return std::format("{:.7g}", std::round(value * unit) / unit + 0.0);
}

} // namespace rigscope::ui
