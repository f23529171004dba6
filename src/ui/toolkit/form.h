#pragma once

#include "ui/toolkit/widgets.h"
#include <algorithm>

// Rows with a name on the left, for the properties' tabs.
namespace rigscope::ui {

/// A header that folds. It returns whether the rows under it show. A count of 0 is not shown.
bool section(const char* title, size_t count, bool open_at_first = true);

/// Writes the name, and leaves the cursor where its control goes.
void form_label(std::string_view name);

/// The width of each of `count` controls that share the rest of the line with so many icon buttons.
float share_of_line(int count = 1, int icon_buttons = 0);

/// A drop-down list for an enumeration or a small index.
template <typename Choice>
bool choice_combo(const std::string& id, std::initializer_list<const char*> names, Choice& value, float width) {
    auto chosen = static_cast<int>(value);
    const bool picked =
        combo(id, static_cast<int>(names.size()), [&](int i) { return std::data(names)[i]; }, chosen, width);
    value = static_cast<Choice>(chosen);
    return picked;
}

/// A number that is kept between two bounds.
template <typename Number>
bool bounded_field(const std::string& id, Number& value, double low, double high, float width,
                   std::string_view unit = {}) {
    double wide = value;
    if (!number_field(id, wide, width, unit))
        return false;
    value = static_cast<Number>(std::clamp(wide, low, high));
    return true;
}

/// A name to type. It changes `name` when the user presses Enter or leaves the field.
bool name_field(const std::string& id, std::string& name, float width);

/// A name and three numbers.
bool vector_row(const std::string& id, std::string_view name, glm::vec3& value, std::string_view unit = {});

/// Continues the line with an icon that is lit while `value` holds.
bool icon_switch(const std::string& id, const char* icon, std::string_view tip, bool& value);
/// Continues the line.
bool remove_button(const std::string& id);

} // namespace rigscope::ui
