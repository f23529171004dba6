#include "cli/offscreen_painter.h"

#include "view/paint.h"

namespace rigscope::cli {

Result<> OffscreenPainter::start() {
    if (renderer_)
        return {};
    return OffscreenContext::create()
        .and_then([this](std::unique_ptr<OffscreenContext> context) {
            context_ = std::move(context);
            return Renderer::create(OffscreenContext::find_function);
        })
        .transform([this](Renderer renderer) { renderer_.emplace(std::move(renderer)); });
}

Painter OffscreenPainter::painter() {
    return [this](const Scene& scene, std::span<const Pose> poses, const glm::ivec2& size, bool transparent) {
        return start().and_then([&] { return paint(*renderer_, scene, poses, size, transparent); });
    };
}

} // namespace rigscope::cli
