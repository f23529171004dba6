#include "ui/toolkit/compatibility.h"

#include <imgui_internal.h>

#include <imgui_impl_opengl3.h>

#include <array>
#include <cfloat>
#include <utility>

namespace rigscope::ui {
namespace {

constexpr auto key_table = std::to_array<std::pair<ImGuiKey, Key>>({{ImGuiKey_Tab, Key::Tab},
                                                                    {ImGuiKey_LeftArrow, Key::Left},
                                                                    {ImGuiKey_RightArrow, Key::Right},
                                                                    {ImGuiKey_UpArrow, Key::Up},
                                                                    {ImGuiKey_DownArrow, Key::Down},
                                                                    {ImGuiKey_PageUp, Key::PageUp},
                                                                    {ImGuiKey_PageDown, Key::PageDown},
                                                                    {ImGuiKey_Home, Key::Home},
                                                                    {ImGuiKey_End, Key::End},
                                                                    {ImGuiKey_Insert, Key::Insert},
                                                                    {ImGuiKey_Delete, Key::Delete},
                                                                    {ImGuiKey_Backspace, Key::Backspace},
                                                                    {ImGuiKey_Space, Key::Space},
                                                                    {ImGuiKey_Enter, Key::Enter},
                                                                    {ImGuiKey_Escape, Key::Escape},
                                                                    {ImGuiKey_A, Key{'A'}},
                                                                    {ImGuiKey_C, Key{'C'}},
                                                                    {ImGuiKey_V, Key{'V'}},
                                                                    {ImGuiKey_X, Key{'X'}},
                                                                    {ImGuiKey_Y, Key{'Y'}},
                                                                    {ImGuiKey_Z, Key{'Z'}}});

} // namespace

#if IMGUI_VERSION_NUM >= 18900

void set_up_input(ImGuiIO& io) {
    io.ConfigInputTrickleEventQueue = false;
}

void feed_event(const InputEvent& event, ImGuiIO& io) {
    io.AddKeyEvent(ImGuiMod_Ctrl, event.modifiers.control);
    io.AddKeyEvent(ImGuiMod_Shift, event.modifiers.shift);
    io.AddKeyEvent(ImGuiMod_Alt, event.modifiers.alt);
    switch (event.kind) {
    case InputEvent::Kind::Key:
        for (const auto& [theirs, ours] : key_table) {
            if (ours == event.key)
                io.AddKeyEvent(theirs, event.down);
        }
        break;
    case InputEvent::Kind::Character: io.AddInputCharacter(event.character); break;
    case InputEvent::Kind::Button: io.AddMouseButtonEvent(event.button, event.down); break;
    case InputEvent::Kind::Move: io.AddMousePosEvent(event.position.x, event.position.y); break;
    case InputEvent::Kind::Scroll: io.AddMouseWheelEvent(event.position.x, event.position.y); break;
    case InputEvent::Kind::Leave:
        if (!ImGui::IsAnyMouseDown())
            io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
        break;
    }
}

bool key_was_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key, false);
}

#else

void set_up_input(ImGuiIO& io) {
    for (const auto& [theirs, ours] : key_table)
        io.KeyMap[theirs] = static_cast<int>(ours);
}

void feed_event(const InputEvent& event, ImGuiIO& io) {
    io.KeyCtrl = event.modifiers.control;
    io.KeyShift = event.modifiers.shift;
    io.KeyAlt = event.modifiers.alt;
    switch (event.kind) {
    case InputEvent::Kind::Key: io.KeysDown[static_cast<int>(event.key)] = event.down && event.key != Key::None; break;
    case InputEvent::Kind::Character: io.AddInputCharacter(event.character); break;
    case InputEvent::Kind::Button: io.MouseDown[event.button] = event.down; break;
    case InputEvent::Kind::Move: io.MousePos = {event.position.x, event.position.y}; break;
    case InputEvent::Kind::Scroll:
        io.MouseWheelH += event.position.x;
        io.MouseWheel += event.position.y;
        break;
    case InputEvent::Kind::Leave:
        if (!ImGui::IsAnyMouseDown())
            io.MousePos = {-FLT_MAX, -FLT_MAX};
        break;
    }
}

bool key_was_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

#endif

void reload_font_texture() {
#if IMGUI_VERSION_NUM < 19200 // later back ends follow the atlas by themselves
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

bool begin_shrinking_tab_bar(const char* id) {
#if IMGUI_VERSION_NUM >= 19220
    return ImGui::BeginTabBar(id, ImGuiTabBarFlags_FittingPolicyShrink);
#else
    return ImGui::BeginTabBar(id, ImGuiTabBarFlags_FittingPolicyResizeDown);
#endif
}

void begin_padded_child(const char* id, const ImVec2& size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

bool a_menu_is_open() {
    const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    return !popups.empty() && popups.back().Window != nullptr &&
           (popups.back().Window->Flags & ImGuiWindowFlags_Modal) == 0;
}

void close_menus() {
    while (a_menu_is_open())
        ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true);
}

} // namespace rigscope::ui
