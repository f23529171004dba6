#include "ui/arrow_keys.h"

#include <algorithm>

namespace rigscope::ui {

void ArrowKeys::handle(const InputEvent& event, bool may_start, Controls& controls) {
    constexpr double shortest_tap_seconds = 1 / drive_degrees_per_second; // a degree
    slow_ = event.modifiers.shift;
    if (event.key < Key::Right || event.key > Key::Up || event.repeat)
        return;
    const size_t arrow = static_cast<size_t>(event.key) - static_cast<size_t>(Key::Right);
    std::optional<Hold>& hold = holds_.at(arrow);
    if (event.down && may_start) {
        hold = Hold{event.time_seconds, event.time_seconds};
    } else if (!event.down && hold) {
        count(arrow, std::max(event.time_seconds, hold->since_seconds + shortest_tap_seconds), controls);
        hold.reset();
    }
}

void ArrowKeys::advance(double now_seconds, Controls& controls) {
    for (size_t arrow = 0; arrow < holds_.size(); ++arrow)
        count(arrow, now_seconds, controls);
}

/// A release may be older than the last frame; then the turn goes back by the difference.
void ArrowKeys::count(size_t arrow, double until_seconds, Controls& controls) {
    std::optional<Hold>& hold = holds_.at(arrow);
    if (!hold)
        return;
    const double seconds =
        (until_seconds - std::exchange(hold->counted_until_seconds, until_seconds)) * (slow_ ? 0.2 : 1);
    controls.run("arrow", std::array{"right", "left", "down", "up"}.at(arrow), seconds);
}

bool ArrowKeys::any_held() const {
    return std::ranges::any_of(holds_, [](const auto& hold) { return hold.has_value(); });
}

} // namespace rigscope::ui
