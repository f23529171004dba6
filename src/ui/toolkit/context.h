#pragma once

#include "platform/window.h"
#include "ui/toolkit/fonts.h"

#include <vector>

namespace rigscope::ui {

/// Dear ImGui, joined to the window.
class Context {
public:
    explicit Context(Window& window);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Starts a frame, and returns the key events that it takes from the window's queue.
    std::vector<InputEvent> begin_frame(double elapsed_seconds);
    /// Draws over what the window holds.
    void end_frame();
    /// Whether the last frame showed characters that the fonts are yet to get.
    bool wants_another_frame() const { return fonts_.are_stale(scale_); }

private:
    std::vector<InputEvent> feed_input();

    Window& window_;
    Fonts fonts_;
    float scale_ = 0;
};

} // namespace rigscope::ui
