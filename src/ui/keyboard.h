#pragma once

#include "ui/arrow_keys.h"
#include "ui/movement_keys.h"

namespace rigscope::ui {

/// Turns key presses into commands, and held keys into calls, unless a field or a dialog has the keys.
class Keyboard {
public:
    Keyboard(const Shown& shown, Controls& controls, const Tools& tools)
        : shown_(shown), controls_(controls), tools_(tools) {}

    /// At the start of a frame.
    void handle(std::span<const InputEvent> keys, double now_seconds);
    /// At its end, so that the Escape which closes a menu or a field does nothing else.
    void note_focus();

    bool any_held() const { return arrows_.any_held() || movement_.any_held(); }
    size_t pauses_pressed() const { return pauses_pressed_; }

private:
    void handle(const InputEvent& key);

    const Shown& shown_;
    Controls& controls_;
    const Tools& tools_;
    ArrowKeys arrows_;
    MovementKeys movement_;
    bool keys_are_taken_ = false;
    const Command* command_after_typing_ = nullptr;
    size_t pauses_pressed_ = 0; ///< for the probe
};

} // namespace rigscope::ui
