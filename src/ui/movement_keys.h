#pragma once

#include "platform/input.h"
#include "ui/controls.h"
#include "ui/desk.h"

namespace rigscope::ui {

/// The letters that a US keyboard has on the keys of this movement.
std::string_view places_of_keys(Movement movement);

/// W, A, S and D, while they fly the camera or drive an instance. Q and E fly down and up. They go by their
/// places on a US keyboard.
class MovementKeys {
public:
    /// Returns whether it took the key. A press counts only if `may_start`; a release always does.
    bool handle(const InputEvent& event, bool may_start, Movement movement);
    /// Moves by the time that has passed.
    void advance(double now_seconds, const Shown& shown, Movement movement, Controls& controls);
    bool any_held() const { return !held_.empty(); }

private:
    std::set<char> held_;
    bool fast_ = false;
    double counted_until_seconds_ = 0;
};

} // namespace rigscope::ui
