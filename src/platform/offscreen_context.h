#pragma once

#include "errors/result.h"

#include <memory>

namespace rigscope {

/// An OpenGL 3.3 core context that shows nothing, and on Linux needs no display. It is current on the thread that
/// made it.
class OffscreenContext {
public:
    using GlFunction = void (*)();

    static Result<std::unique_ptr<OffscreenContext>> create();
    static GlFunction find_function(const char* name);

    OffscreenContext(void* display, void* context) : display_(display), context_(context) {}
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

private:
    void* display_;
    void* context_;
};

} // namespace rigscope
