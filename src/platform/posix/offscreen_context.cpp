#include "platform/offscreen_context.h"

#include "os/environment.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace rigscope {
namespace {

/// Each graphics device, which is how NVIDIA's driver works without a display, and then Mesa's own way.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (query != nullptr && query(devices.size(), devices.data(), &count) == EGL_TRUE) {
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
    }
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext make_current_context(EGLDisplay display) {
    constexpr std::array<EGLint, 5> wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                                           EGL_NONE};
    constexpr std::array<EGLint, 7> version{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0)
        return EGL_NO_CONTEXT;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
        return EGL_NO_CONTEXT;
    return context;
}

} // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create() {
    os::set_environment_default("EGL_LOG_LEVEL", "fatal"); // Mesa would report each device that it cannot use
    for (EGLDisplay display : candidate_displays()) {
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
            continue;
        if (EGLContext context = make_current_context(display); context != EGL_NO_CONTEXT)
            return std::make_unique<OffscreenContext>(display, context);
        eglTerminate(display);
    }
    return fail("OpenGL 3.3 is not available through EGL; install a graphics driver, or Mesa (libegl-mesa0 and "
                "libgl1-mesa-dri)");
}

OffscreenContext::GlFunction OffscreenContext::find_function(const char* name) {
    return eglGetProcAddress(name);
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

} // namespace rigscope
