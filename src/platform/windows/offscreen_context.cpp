#include "platform/offscreen_context.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace rigscope {

// Windows gives a context only to a window, so this is one that is never shown.
Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create() {
    GLFWwindow* window = nullptr;
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window = glfwCreateWindow(16, 16, "Rigscope", nullptr, nullptr);
    }
    if (window == nullptr)
        return fail("OpenGL 3.3 is not available; install a graphics driver, or put Mesa's opengl32.dll beside "
                    "rigscope.exe");
    glfwMakeContextCurrent(window);
    return std::make_unique<OffscreenContext>(nullptr, window);
}

OffscreenContext::GlFunction OffscreenContext::find_function(const char* name) {
    return glfwGetProcAddress(name);
}

// GLFW is left to end with the process. Ending it unloads the joystick libraries, and under Wine a thread that those
// have only just started then crashes.
OffscreenContext::~OffscreenContext() {
    glfwDestroyWindow(static_cast<GLFWwindow*>(context_));
}

} // namespace rigscope
