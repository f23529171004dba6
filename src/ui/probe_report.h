#pragma once

#include "session/session.h"
#include "ui/desk.h"

namespace rigscope::ui {

struct InputState {
    bool settled = false; ///< all input so far has had its effect
    size_t pauses = 0;    ///< presses of the Pause key, by which a test knows that its input has arrived
};

/// Writes the frame's controls and the state of the session and the window to the probe's file, if the probe is on.
void write_probe_report(Session& session, const Desk& desk, const InputState& input);

} // namespace rigscope::ui
