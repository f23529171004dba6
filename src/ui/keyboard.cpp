#include "ui/keyboard.h"

#include "ui/commands.h"

#include <imgui.h>

namespace rigscope::ui {

void Keyboard::handle(std::span<const InputEvent> keys, double now_seconds) {
    if (const Command* const delayed = std::exchange(command_after_typing_, nullptr))
        controls_.run(*delayed);
    for (const InputEvent& key : keys) {
        controls_.flush(); // each key acts on what the last one left
        handle(key);
    }
    controls_.flush();
    if (shown_.is_open()) {
        arrows_.advance(now_seconds, controls_);
        movement_.advance(now_seconds, shown_, tools_.movement, controls_);
    }
    controls_.flush();
}

void Keyboard::handle(const InputEvent& key) {
    pauses_pressed_ += key.key == Key::Pause && !key.down ? 1 : 0;
    const bool may_start = !keys_are_taken_ && shown_.is_open();
    arrows_.handle(key, may_start && !key.modifiers.alt, controls_);
    if (shown_.is_open())
        movement_.advance(key.time_seconds, shown_, tools_.movement, controls_);
    if (movement_.handle(key, may_start, tools_.movement))
        return;
    const Command* const wanted = command_for(key);
    if (wanted == nullptr)
        return;
    if (!keys_are_taken_)
        return controls_.run(*wanted);
    // Saving and the like take in what is being typed, which a field hands over as it loses the focus.
    const bool typing = ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (typing && (wanted->id.starts_with("file.") || wanted->id == "edit.palette" || wanted->id == "help.keys")) {
        ImGui::SetWindowFocus(nullptr);
        command_after_typing_ = wanted;
    }
}

void Keyboard::note_focus() {
    keys_are_taken_ = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

} // namespace rigscope::ui
