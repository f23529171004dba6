#include "ui/toolkit/widgets.h"

#include "base/text.h"
#include "base/words.h"
#include "model/side.h"
#include "ui/toolkit/fonts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

namespace rigscope::ui {
namespace {

std::string hidden_label(const std::string& id) {
    return "##" + id;
}

/// For ImGui's text fields, which take a buffer and ask when it must grow.
int grow_string(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(static_cast<size_t>(data->BufTextLen));
    data->Buf = text.data();
    return 0;
}

bool input_text(const std::string& id, std::string& text, const char* hint, float width, ImGuiInputTextFlags flags) {
    ImGui::SetNextItemWidth(width);
    const bool changed = ImGui::InputTextWithHint(hidden_label(id).c_str(), hint, text.data(), text.capacity() + 1,
                                                  flags | ImGuiInputTextFlags_CallbackResize, grow_string, &text);
    probe::mark(id);
    return changed;
}

void draw_bar(float value, const SliderRange& range, ImU32 bar_color) {
    const glm::vec2 low = vec(ImGui::GetItemRectMin());
    const glm::vec2 high = vec(ImGui::GetItemRectMax());
    const float radius = px(5.5F);
    const auto x_of = [&](float v) {
        const float share = range.high > range.low ? (v - range.low) / (range.high - range.low) : 0;
        return glm::mix(low.x + radius, high.x - radius, std::clamp(share, 0.0F, 1.0F));
    };
    const float y = (low.y + high.y) / 2;
    const float half = px(2);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({low.x, y - half}, {high.x, y + half}, ImGui::GetColorU32(color::control), half);
    draw.AddRectFilled({std::min(x_of(value), x_of(range.rest)), y - half},
                       {std::max(x_of(value), x_of(range.rest)), y + half}, ImGui::GetColorU32(bar_color), half);
    const bool hot = ImGui::IsItemActive() || ImGui::IsItemHovered();
    draw.AddCircleFilled({x_of(value), y}, radius,
                         ImGui::GetColorU32(hot                   ? color::text
                                            : value == range.rest ? color::dim
                                                                  : bar_color));
}

/// Pressing on the knob takes hold of it where it is; pressing elsewhere jumps there.
float dragged_value(float value, const SliderRange& range) {
    static float grip = 0; // only one slider is dragged at a time
    const float radius = px(5.5F);
    const float per_pixel = (range.high - range.low) / std::max(ImGui::GetItemRectSize().x - 2 * radius, 1.0F);
    const float pointed = range.low + (ImGui::GetMousePos().x - ImGui::GetItemRectMin().x - radius) * per_pixel;
    if (ImGui::IsItemActivated())
        grip = std::abs(value - pointed) <= radius * per_pixel ? value - pointed : 0;
    if (grip != 0 && ImGui::GetMouseDragDelta(0, 0).x == 0)
        return value;
    const float wanted = pointed + grip;
    return std::clamp(range.step > 0 ? std::round(wanted / range.step) * range.step : wanted, range.low, range.high);
}

} // namespace

bool button(const std::string& id, std::string_view text, Look look, float width) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float natural = text_width(text);
    ImGui::PushStyleColor(ImGuiCol_Button, look == Look::Lit     ? color::accent
                                           : look == Look::Plain ? color::control
                                                                 : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          look == Look::Lit ? faded(color::accent, 0.85F) : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool pressed =
        ImGui::Button(hidden_label(id).c_str(), {width > 0 ? width : natural + 3 * padding.x, ImGui::GetFrameHeight()});
    ImGui::PopStyleColor(2);
    const float inset = look == Look::Link ? px(2) : std::max((ImGui::GetItemRectSize().x - natural) / 2, px(2));
    draw_text(vec(ImGui::GetItemRectMin()) + glm::vec2(inset, padding.y), ImGui::GetItemRectMax().x,
              look == Look::Flat ? color::dim : color::text, text);
    probe::mark(id);
    return pressed;
}

bool icon_button(const std::string& id, const char* icon, std::string_view tip, Look look) {
    const bool pressed = button(id, icon, look, icon_buttons_width(1));
    tooltip(tip);
    return pressed;
}

float icon_buttons_width(int count) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    return static_cast<float>(count) * (ImGui::GetFrameHeight() + px(2) + spacing) - spacing;
}

bool checkbox(const std::string& id, const char* text, bool& value) {
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, color::faint);
    const bool changed = ImGui::Checkbox((text + hidden_label(id)).c_str(), &value);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    probe::mark(id);
    return changed;
}

bool segmented(const std::string& id, std::initializer_list<std::string_view> choices, int& chosen, float width) {
    const float gap = px(2);
    const float each = (width + gap) / static_cast<float>(choices.size()) - gap;
    const int before = chosen;
    int index = 0;
    for (const std::string_view choice : choices) {
        if (index > 0)
            ImGui::SameLine(0, gap);
        if (button(std::format("{}.{}", id, index), choice, lit_if(index == before), each))
            chosen = index;
        ++index;
    }
    return chosen != before;
}

bool row(const std::string& id, std::string_view text, bool selected, std::string_view note) {
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos());
    const float right = start.x + ImGui::GetContentRegionAvail().x;
    const bool pressed = ImGui::Selectable(hidden_label(id).c_str(), selected);
    probe::mark(id);
    const float gap = note.empty() ? 0 : px(12);
    const float note_width =
        std::min(text_width(note), std::max(right - start.x - text_width(text) - gap, (right - start.x) / 3));
    bool cut = draw_text(start, right - note_width - gap, color::text, text);
    cut |= draw_text({right - note_width, start.y}, right, color::dim, note);
    if (cut)
        tooltip(note.empty() ? std::string(text) : std::format("{} – {}", text, note));
    return pressed;
}

namespace {

/// A long list gets a search field, where Enter takes the first match.
bool draw_choices(const std::string& id, int count, const std::function<std::string(int)>& text_of, int& chosen) {
    constexpr int short_list = 14;
    static std::string search; // one list is open at a time
    if (ImGui::IsWindowAppearing())
        search.clear();
    if (count > short_list) {
        if (ImGui::IsWindowAppearing())
            ImGui::SetKeyboardFocusHere();
        text_field(id + ".search", search, "Search", -1);
    }
    std::vector<int> found;
    const WordSearch words(search);
    for (int i = 0; i < count; ++i) {
        if (search.empty() || words.matches(text_of(i), word_for(side_of_name(text_of(i)))))
            found.push_back(i);
    }
    int picked = !search.empty() && !found.empty() && pressed_enter() ? found[0] : -1;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(found.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            if (row(std::format("{}.{}", id, found[i]), text_of(found[i]), found[i] == chosen))
                picked = found[i];
        }
    }
    if (picked < 0)
        return false;
    chosen = picked;
    ImGui::CloseCurrentPopup();
    return true;
}

} // namespace

bool combo(const std::string& id, int count, const std::function<std::string(int)>& text_of, int& chosen, float width) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    probe::mark(id, corner, corner + glm::vec2(width, ImGui::GetFrameHeight()));
    bool picked = false;
    ImGui::SetNextItemWidth(width);
    ImGui::SetNextWindowSizeConstraints({std::max(width, px(200)), 0}, {std::max(width, px(200)), px(400)});
    if (ImGui::BeginCombo(hidden_label(id).c_str(), "")) {
        picked = draw_choices(id, count, text_of, chosen);
        ImGui::EndCombo();
    }
    if (chosen >= 0 && chosen < count)
        draw_text(corner + vec(ImGui::GetStyle().FramePadding), corner.x + width - ImGui::GetFrameHeight(), color::text,
                  text_of(chosen));
    return picked;
}

bool text_field(const std::string& id, std::string& text, const char* hint, float width) {
    request_glyphs(printable(text));
    return input_text(id, text, hint, width, 0);
}

bool number_field(const std::string& id, double& value, float width, std::string_view unit) {
    // ImGui forgets a field's text in the frame that it loses the focus. Only one field has the focus at a time.
    static std::string typed;
    std::string text = compact_number(value) + std::string(unit);
    if (input_text(id, text, "", width, ImGuiInputTextFlags_AutoSelectAll))
        typed = text;
    if (!ImGui::IsItemDeactivatedAfterEdit() || pressed_escape())
        return false;
    std::string_view entered = trim(typed);
    if (!trim(unit).empty() && entered.ends_with(trim(unit)))
        entered.remove_suffix(trim(unit).size());
    std::string digits(trim(entered));
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = parse_number(digits);
    if (number)
        value = std::clamp(*number, -1e9, 1e9);
    return number.has_value();
}

bool number_field(const std::string& id, float& value, float width, std::string_view unit) {
    double wide = value;
    const bool changed = number_field(id, wide, width, unit);
    value = static_cast<float>(wide);
    return changed;
}

bool slider(const std::string& id, float& value, const SliderRange& range, ImU32 bar_color, float width) {
    const float before = value;
    const float field_width = px(70);
    ImGui::InvisibleButton(
        id.c_str(), {std::max(width - field_width - ImGui::GetStyle().ItemSpacing.x, px(20)), ImGui::GetFrameHeight()});
    probe::mark(id);
    if (ImGui::IsItemActive())
        value = dragged_value(value, range);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        value = range.rest;
    draw_bar(value, range, bar_color);
    ImGui::SameLine();
    number_field(id + ".value", value, field_width, range.unit);
    return value != before;
}

void flow(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < width)
        ImGui::NewLine();
}

void same_line_from_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

bool begin_dialog(const char* id, std::string_view title, float width, DialogPlace place) {
    static int taken_frame = -1;
    if (std::exchange(taken_frame, ImGui::GetFrameCount()) == ImGui::GetFrameCount())
        return false;
    if (!ImGui::IsPopupOpen(id))
        ImGui::OpenPopup(id);
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const float fitted = std::min(width, screen.x - px(20));
    if (place == DialogPlace::Middle)
        ImGui::SetNextWindowPos(im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    else
        ImGui::SetNextWindowPos({screen.x / 2, std::min(px(70), screen.y / 10)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({fitted, 0}, {fitted, screen.y - px(20)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(14)});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (open) {
        bold_label(title);
        ImGui::Spacing();
    }
    return open;
}

void close_dialog(const char* id) {
    if (ImGui::IsPopupOpen(id) &&
        ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground)) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

bool pressed_enter() {
    return key_was_pressed(ImGuiKey_Enter);
}

bool pressed_escape() {
    return key_was_pressed(ImGuiKey_Escape) && !a_menu_is_open();
}

void close_menus_on_escape() {
    if (key_was_pressed(ImGuiKey_Escape))
        close_menus();
}

} // namespace rigscope::ui
