#include "ui/toolkit/context.h"

#include "ui/toolkit/compatibility.h"
#include "ui/toolkit/theme.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>

namespace rigscope::ui {
namespace {

Cursor cursor_of(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput: return Cursor::Text;
    case ImGuiMouseCursor_ResizeEW: return Cursor::ResizeAcross;
    case ImGuiMouseCursor_ResizeNS: return Cursor::ResizeDown;
    case ImGuiMouseCursor_Hand: return Cursor::Hand;
    default: return Cursor::Arrow;
    }
}

/// Whether ImGui must see this event in a frame of its own. It looks at its input once a frame, so it would miss
/// a press and release that came together. Keys that only type text may share a frame.
bool needs_own_frame(const InputEvent& event) {
    if (event.kind != InputEvent::Kind::Key)
        return event.kind == InputEvent::Kind::Button;
    const bool types = event.key < Key::Escape && !event.modifiers.control && ImGui::GetIO().WantTextInput;
    return event.key != Key::None && event.key != Key::Pause && !event.repeat && !types;
}

} // namespace

Context::Context(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // the window does not redraw at rest
    io.ClipboardUserData = &window;
    io.GetClipboardTextFn = [](void* user) { return static_cast<Window*>(user)->clipboard(); };
    io.SetClipboardTextFn = [](void* user, const char* text) { static_cast<Window*>(user)->set_clipboard(text); };
    set_up_input(io);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Context::~Context() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

std::vector<InputEvent> Context::feed_input() {
    std::deque<InputEvent>& queue = window_.events();
    std::vector<InputEvent> keys;
    for (bool first = true; !queue.empty(); first = false) {
        const InputEvent event = queue.front();
        const bool alone = needs_own_frame(event);
        if (alone && !first)
            break;
        queue.pop_front();
        feed_event(event, ImGui::GetIO());
        if (event.kind == InputEvent::Kind::Key)
            keys.push_back(event);
        if (alone)
            break;
    }
    return keys;
}

std::vector<InputEvent> Context::begin_frame(double elapsed_seconds) {
    const float scale = window_.display_scale();
    if (scale != scale_)
        apply_theme(scale);
    if (fonts_.are_stale(scale)) {
        const bool first = scale_ == 0; // the back end uploads the first atlas by itself
        fonts_.build(scale);
        if (!first)
            reload_font_texture();
    }
    scale_ = scale;

    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = window_.framebuffer_size();
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = std::max(static_cast<float>(elapsed_seconds), 1e-4F);
    std::vector<InputEvent> keys = feed_input();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    return keys;
}

void Context::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.set_cursor(cursor_of(ImGui::GetMouseCursor()));
}

} // namespace rigscope::ui
