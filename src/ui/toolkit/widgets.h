#pragma once

#include "ui/toolkit/compatibility.h"
#include "ui/toolkit/icons.h"
#include "ui/toolkit/probe.h"
#include "ui/toolkit/text.h"

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

// Each `id` is ours, never a file's, and names the control for the probe too.
namespace rigscope::ui {

/// Identifies the controls made during its life, such as those of one row of a list.
class IdScope {
public:
    explicit IdScope(int id) { ImGui::PushID(id); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// Greys out the controls made during its life.
class EnabledIf {
public:
    explicit EnabledIf(bool enabled) { ImGui::BeginDisabled(!enabled); }
    EnabledIf(const EnabledIf&) = delete;
    EnabledIf& operator=(const EnabledIf&) = delete;
    ~EnabledIf() { ImGui::EndDisabled(); }
};

enum class Look : uint8_t { Plain, Lit, Flat, Link /* flat, with its text on the left */ };

inline Look lit_if(bool on, Look otherwise = Look::Plain) {
    return on ? Look::Lit : otherwise;
}

/// A width of 0 fits the text.
bool button(const std::string& id, std::string_view text, Look look = Look::Plain, float width = 0);
bool icon_button(const std::string& id, const char* icon, std::string_view tip, Look look = Look::Plain);
bool checkbox(const std::string& id, const char* text, bool& value);

/// Buttons side by side across `width`, one of them lit.
bool segmented(const std::string& id, std::initializer_list<std::string_view> choices, int& chosen, float width);

/// A selectable line of a list or menu, with a dim note on its right.
bool row(const std::string& id, std::string_view text, bool selected = false, std::string_view note = {});

/// A drop-down list of `count` items. Returns whether one was chosen.
bool combo(const std::string& id, int count, const std::function<std::string(int)>& text_of, int& chosen, float width);

/// Returns whether the text changed.
bool text_field(const std::string& id, std::string& text, const char* hint, float width);

/// A number to type, with a point or a comma. It changes `value` when the user presses Enter or leaves the field.
bool number_field(const std::string& id, double& value, float width, std::string_view unit = {});
bool number_field(const std::string& id, float& value, float width, std::string_view unit = {});

struct SliderRange {
    float low = 0;
    float high = 1;
    float rest = 0; ///< the bar grows from here, and a right click returns here
    float step = 0; ///< dragging rounds to this
    std::string_view unit;
};

/// A bar to drag and a number to type, across `width`. A typed value may lie outside the range.
bool slider(const std::string& id, float& value, const SliderRange& range, ImU32 bar_color, float width);

/// Continues the line after a gap if this much fits on it, else starts the next one.
void flow(float width, float gap);
/// Continues the line, this far from its right end.
void same_line_from_right(float width);

/// The width of this many icon buttons in a row.
float icon_buttons_width(int count);

enum class DialogPlace : uint8_t { Middle, Top /* for one whose height changes as the user types */ };

/// Opens a modal dialog, if need be, and begins it. End it with ImGui::EndPopup.
/// Only the first in a frame shows; the others wait for it.
bool begin_dialog(const char* id, std::string_view title, float width, DialogPlace place = DialogPlace::Middle);
/// For a dialog whose reason has gone without the user closing it.
void close_dialog(const char* id);

bool pressed_enter();
/// Not while a menu or a list is open, which takes the key.
bool pressed_escape();
/// Call it last in a frame.
void close_menus_on_escape();

} // namespace rigscope::ui
