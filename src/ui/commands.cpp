#include "ui/commands.h"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace rigscope::ui {
namespace {

std::string key_name(Key key) {
    switch (key) {
    case Key::Space: return "Space";
    case Key::Escape: return "Esc";
    case Key::Delete: return "Delete";
    case Key::Up: return "Up";
    case Key::Down: return "Down";
    case Key::PageUp: return "Page Up";
    case Key::PageDown: return "Page Down";
    case Key::Home: return "Home";
    case Key::End: return "End";
    case Key::F1: return "F1";
    case Key::F3: return "F3";
    case Key::F5: return "F5";
    case Key::F12: return "F12";
    default: return {static_cast<char>(key)};
    }
}

const Command* command_with(const Shortcut& shortcut) {
    for (const Menu& menu : menus()) {
        for (const Command& entry : menu.commands) {
            if (std::ranges::count(entry.shortcuts, shortcut) > 0)
                return &entry;
        }
    }
    return nullptr;
}

} // namespace

const Command& command(std::string_view id) {
    for (const Menu& menu : menus()) {
        for (const Command& entry : menu.commands) {
            if (entry.id == id)
                return entry;
        }
    }
    throw std::logic_error(std::format("there is no command {}", id));
}

std::string shortcut_text(const Command& command) {
    if (command.shortcuts.empty())
        return "";
    const auto& [key, held] = command.shortcuts[0];
    return std::format("{}{}{}{}", held.control ? "Ctrl+" : "", held.alt ? "Alt+" : "", held.shift ? "Shift+" : "",
                       key_name(key));
}

const Command* command_for(const InputEvent& key) {
    // A punctuation mark means the same whatever a layout needs to type it: the French hold Shift for a full stop.
    const bool typed_a_mark = key.character < 128 && std::ispunct(static_cast<int>(key.character)) != 0;
    const Command* found = typed_a_mark ? command_with({static_cast<Key>(key.character)}) : nullptr;
    if (found == nullptr)
        found = command_with({key.key, key.modifiers});
    return found != nullptr && key.down && (found->repeats || !key.repeat) ? found : nullptr;
}

std::string tip_for(const Command& command) {
    const std::string keys = shortcut_text(command);
    return keys.empty() ? command.title : std::format("{}  ({})", command.title, keys);
}

} // namespace rigscope::ui
