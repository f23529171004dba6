#pragma once

#include "platform/input.h"

#include <imgui.h>

// What differs between Dear ImGui 1.86 and 1.92.
namespace rigscope::ui {

void set_up_input(ImGuiIO& io);
/// Hands ImGui one event. Its own queue is off, since ours does that job for both versions.
void feed_event(const InputEvent& event, ImGuiIO& io);
bool key_was_pressed(ImGuiKey key);
/// Call it after the atlas has been filled again.
void reload_font_texture();

/// A child window with the usual padding and no border. End it with ImGui::EndChild.
void begin_padded_child(const char* id, const ImVec2& size, ImGuiWindowFlags flags = 0);
/// Its tabs narrow to fit, and never scroll out of sight.
bool begin_shrinking_tab_bar(const char* id);

// Menus, lists and other popups that are no dialogs. ImGui 1.86 has no public way to these.
bool a_menu_is_open();
void close_menus();

} // namespace rigscope::ui
