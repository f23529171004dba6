#include "platform/window.h"

#include "base/text.h"
#include "os/environment.h"
#include "os/path.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cstdlib>
#include <span>
#include <utility>

namespace rigscope {
namespace {

std::atomic<bool> woken = false;

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

float chosen_scale(float desktop_scale) {
    const std::string forced = os::environment_variable("RIGSCOPE_SCALE").value_or("");
    const double scale = parse_number(forced).value_or(desktop_scale);
    return scale > 0 ? std::clamp(static_cast<float>(scale), 0.75F, 4.0F) : 1;
}

/// The size to ask for, in units that the desktop's scale then multiplies: Wayland does so itself, and GLFW elsewhere.
glm::ivec2 size_on_screen(const glm::ivec2& size) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    float scale = 1;
    glm::ivec2 room_in_pixels(0);
    if (monitor != nullptr) {
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_in_pixels.x, &room_in_pixels.y);
    }
    glm::vec2 pixels = glm::vec2(size) * chosen_scale(scale);
    if (room_in_pixels.x > 0 && room_in_pixels.y > 0)
        pixels = glm::min(pixels, glm::vec2(room_in_pixels));
    return glm::round(pixels / (scale > 0 ? scale : 1));
}

bool prints(int key) {
    return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT;
}

/// What the key types on the user's layout, in upper case; 0 if that is not ASCII.
int ascii_of(int key) {
    const char* const name = glfwGetKeyName(key, 0);
    return name != nullptr && name[0] != '\0' && name[1] == '\0' ? std::toupper(static_cast<unsigned char>(name[0]))
                                                                 : 0;
}

bool layout_has_letter(int letter) {
    for (int key = GLFW_KEY_SPACE; prints(key); ++key) {
        if (ascii_of(key) == letter)
            return true;
    }
    return false;
}

Key translate_key(int key) {
    if (key >= GLFW_KEY_ESCAPE && key <= GLFW_KEY_END) // both lists have these in one order
        return static_cast<Key>(static_cast<int>(Key::Escape) + key - GLFW_KEY_ESCAPE);
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return static_cast<Key>('0' + key - GLFW_KEY_KP_0);
    switch (key) {
    case GLFW_KEY_KP_ENTER: return Key::Enter;
    case GLFW_KEY_F1: return Key::F1;
    case GLFW_KEY_F3: return Key::F3;
    case GLFW_KEY_F5: return Key::F5;
    case GLFW_KEY_F12: return Key::F12;
    case GLFW_KEY_PAUSE: return Key::Pause;
    default: break;
    }
    if (!prints(key))
        return Key::None;
    // GLFW numbers keys by their place on a US keyboard, which serves for digits, and for letters that a layout lacks.
    const bool goes_by_place =
        std::isdigit(key) != 0 || ascii_of(key) == 0 || (std::isupper(key) != 0 && !layout_has_letter(key));
    return static_cast<Key>(goes_by_place ? key : ascii_of(key));
}

Modifiers translate_modifiers(int bits) {
    return {(bits & GLFW_MOD_CONTROL) != 0, (bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_ALT) != 0};
}

} // namespace

Result<std::unique_ptr<Window>> Window::create(const glm::ivec2& size) {
#ifdef GLFW_PLATFORM
    // Looking for Wayland where there is none prints an error of its own.
    if (!os::environment_variable("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE)
        return fail("cannot open a window ({}); `info`, `pose` and `render` need no display", last_glfw_error());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // By its number, since a program that was built with GLFW 3.3 may run with a later one, which has this hint.
    constexpr int wayland_app_id = 0x00026001;
    int minor_version = 0;
    glfwGetVersion(nullptr, &minor_version, nullptr);
    if (minor_version >= 4)
        glfwWindowHintString(wayland_app_id, "rigscope");
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "rigscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "rigscope");
    const glm::ivec2 fitted = size_on_screen(size);
    GLFWwindow* handle = glfwCreateWindow(fitted.x, fitted.y, "Rigscope", nullptr, nullptr);
    if (handle == nullptr) {
        auto error = fail("OpenGL 3.3 is not available ({}); install a graphics driver, or Mesa", last_glfw_error());
        glfwTerminate();
        return error;
    }
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwSetWindowSizeLimits(handle_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    listen();
}

Window::~Window() {
    glfwTerminate();
}

Window& Window::of(GLFWwindow* handle) {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    window.disturbed_ = true;
    return window;
}

void Window::push(InputEvent event) {
    event.modifiers = modifiers_;
    event.time_seconds = now_seconds();
    events_.push_back(event);
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int bits) {
        Modifiers& held = of(handle).modifiers_;
        const bool down = action != GLFW_RELEASE;
        held = translate_modifiers(bits); // X11 reports the state before the event
        held.control = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? down : held.control;
        held.shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT ? down : held.shift;
        held.alt = key == GLFW_KEY_LEFT_ALT || key == GLFW_KEY_RIGHT_ALT ? down : held.alt;
        of(handle).push({.key = translate_key(key),
                         .place = prints(key) ? static_cast<Key>(key) : Key::None,
                         .down = down,
                         .repeat = action == GLFW_REPEAT});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        std::deque<InputEvent>& events = of(handle).events_;
        if (!events.empty() && events.back().kind == Kind::Key && events.back().down)
            events.back().character = character;
        of(handle).push({.kind = Kind::Character, .character = character});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int bits) {
        of(handle).modifiers_ = translate_modifiers(bits);
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            of(handle).push({.kind = Kind::Button, .button = button, .down = action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        glm::ivec2 size(1);
        glfwGetWindowSize(handle, &size.x, &size.y);
        const glm::vec2 to_pixels = glm::vec2(of(handle).framebuffer_size()) / glm::vec2(glm::max(size, 1));
        of(handle).push({.kind = Kind::Move, .position = glm::vec2(x, y) * to_pixels});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        of(handle).push({.kind = Kind::Scroll, .position = {x, y}});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        if (entered == GLFW_FALSE)
            of(handle).push({.kind = Kind::Leave});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        of(handle).dropped_.clear();
        for (const char* const path : std::span(paths, static_cast<size_t>(count)))
            of(handle).dropped_.push_back(os::path_from_utf8(path));
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle); });
    glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) { of(handle); });
    glfwSetWindowContentScaleCallback(handle_, [](GLFWwindow* handle, float, float) { of(handle); });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int, int) { of(handle); });
}

Window::GlFunction Window::find_function(const char* name) {
    return glfwGetProcAddress(name);
}

void Window::wake() {
    woken = true;
    glfwPostEmptyEvent();
}

double Window::now_seconds() {
    return glfwGetTime();
}

std::string Window::label_of_place(char place) {
    const char* const name = glfwGetKeyName(place, 0);
    return name == nullptr        ? std::string{place}
           : ascii_of(place) != 0 ? std::string{static_cast<char>(ascii_of(place))}
                                  : name;
}

bool Window::wait_for_events(double timeout_seconds) {
    if (timeout_seconds > 0 && !woken && !disturbed_)
        glfwWaitEventsTimeout(timeout_seconds);
    else
        glfwPollEvents();
    const bool disturbed = std::exchange(disturbed_, false);
    return woken.exchange(false) || disturbed;
}

std::vector<std::filesystem::path> Window::take_dropped_files() {
    return std::exchange(dropped_, {});
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    if (size.x > 0 && size.y > 0)
        shown_size_ = size;
    return shown_size_;
}

float Window::display_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return chosen_scale(scale);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_cursor(Cursor cursor) {
    if (std::exchange(cursor_, cursor) == cursor)
        return;
    constexpr std::array<int, 5> shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HRESIZE_CURSOR, GLFW_VRESIZE_CURSOR,
                                        GLFW_HAND_CURSOR};
    // Each is made when the pointer first needs it: on a Wayland seat with no pointer, GLFW 3.3 crashes in making one.
    GLFWcursor*& made = cursors_.at(static_cast<size_t>(cursor));
    if (made == nullptr && cursor != Cursor::Arrow)
        made = glfwCreateStandardCursor(shapes.at(static_cast<size_t>(cursor)));
    glfwSetCursor(handle_, made);
}

const char* Window::clipboard() const {
    return glfwGetClipboardString(handle_);
}

void Window::set_clipboard(const char* text) {
    glfwSetClipboardString(handle_, text);
}

void Window::swap_buffers() {
    glfwSwapBuffers(handle_);
}

} // namespace rigscope
