#pragma once

#include "errors/result.h"
#include "platform/input.h"

#include <array>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

struct GLFWwindow;
struct GLFWcursor;

namespace rigscope {

/// The program's one window, with a current OpenGL 3.3 core context.
class Window {
public:
    using GlFunction = void (*)();

    /// `size` is at a display scale of 1; the window is kept within the screen.
    static Result<std::unique_ptr<Window>> create(const glm::ivec2& size);
    static GlFunction find_function(const char* name);
    /// Ends wait_for_events. Any thread may call it.
    static void wake();
    static double now_seconds();
    /// What the user's keyboard has where a US one has this letter.
    static std::string label_of_place(char place);

    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Returns whether anything happened that calls for a new frame.
    bool wait_for_events(double timeout_seconds);
    std::deque<InputEvent>& events() { return events_; }
    std::vector<std::filesystem::path> take_dropped_files();
    bool take_close_request();

    /// While the window is minimised, which on Windows leaves it no pixels, the size that it had.
    glm::ivec2 framebuffer_size() const;
    /// The desktop's, or the environment's RIGSCOPE_SCALE.
    float display_scale() const;
    void set_title(const std::string& title);
    void set_cursor(Cursor cursor);
    const char* clipboard() const;
    void set_clipboard(const char* text);
    void swap_buffers();

private:
    static Window& of(GLFWwindow* handle);
    void listen();
    void push(InputEvent event);

    GLFWwindow* handle_;
    std::array<GLFWcursor*, 5> cursors_{};
    Cursor cursor_ = Cursor::Arrow;
    std::string title_;
    mutable glm::ivec2 shown_size_{1};
    std::deque<InputEvent> events_;
    Modifiers modifiers_;
    std::vector<std::filesystem::path> dropped_;
    bool disturbed_ = false;
};

} // namespace rigscope
