#pragma once

#include "platform/input.h"
#include "ui/controls.h"

#include <array>
#include <optional>

namespace rigscope::ui {

/// Turns bones for as long as arrow keys are held. It goes by the clock, so the frame rate does not matter.
class ArrowKeys {
public:
    /// Ignores other keys. A press counts only if `may_start`; a release always does.
    void handle(const InputEvent& event, bool may_start, Controls& controls);
    /// Turns by the time that has passed for the keys still held.
    void advance(double now_seconds, Controls& controls);
    bool any_held() const;

private:
    struct Hold {
        double since_seconds;
        double counted_until_seconds;
    };

    void count(size_t arrow, double until_seconds, Controls& controls);

    std::array<std::optional<Hold>, 4> holds_; ///< right, left, down, up
    bool slow_ = false;
};

} // namespace rigscope::ui
