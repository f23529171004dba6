#include "ui/panels/entry_form.h"

namespace rigscope::ui {

void EntryForm::text(const char* member, std::string value, float width) const {
    if (text_field(id_of(member), value, "", width))
        set(member, value);
}

void EntryForm::icon_switch(const char* member, const char* icon, std::string_view tip, bool value) const {
    if (ui::icon_switch(id_of(member), icon, tip, value))
        set(member, value);
}

void EntryForm::remove_button() const {
    if (ui::remove_button(id_))
        controls_.run("remove", address_);
}

void EntryForm::choice(const char* member, Choices choices, int chosen, float width) const {
    const auto title_of = [&](int i) { return std::data(choices)[i].second; };
    if (combo(id_of(member), static_cast<int>(choices.size()), title_of, chosen, width))
        set(member, std::data(choices)[chosen].first);
}

void EntryForm::axis(int axis, float width) const {
    if (segmented(id_of("axis"), {"X", "Y", "Z"}, axis, width))
        set("axis", std::format("{:c}", 'x' + axis));
}

void EntryForm::signed_axis(const char* member, SignedAxis axis) const {
    choice(member, {{"+x", "+X"}, {"+y", "+Y"}, {"+z", "+Z"}, {"-x", "−X"}, {"-y", "−Y"}, {"-z", "−Z"}},
           static_cast<int>(axis), px(64));
}

void EntryForm::checkbox(const char* member, const char* text, bool value) const {
    if (ui::checkbox(id_of(member), text, value))
        set(member, value);
}

void EntryForm::slider_row(const char* member, const char* name, float value, const SliderRange& range,
                           bool bounded) const {
    form_label(name);
    if (slider(id_of(member), value, range, color::accent, share_of_line()))
        set(member, bounded ? std::clamp(value, range.low, range.high) : value);
}

void EntryForm::vector_row(const char* member, std::string_view name, glm::vec3 value, std::string_view unit) const {
    if (ui::vector_row(id_of(member), name, value, unit))
        set(member, value);
}

} // namespace rigscope::ui
