#pragma once

#include "platform/offscreen_context.h"
#include "render/renderer.h"
#include "session/services.h"

namespace rigscope::cli {

/// Draws without a display. The graphics driver is started only when it is needed, on the thread that needs it.
class OffscreenPainter {
public:
    /// It may be called early, to overlap with other work.
    Result<> start();
    /// It must not outlive this.
    Painter painter();

private:
    std::unique_ptr<OffscreenContext> context_;
    std::optional<Renderer> renderer_;
};

} // namespace rigscope::cli
