#pragma once

#include "platform/input.h"
#include "ui/controls.h"
#include "ui/desk.h"

#include <functional>
#include <string>
#include <vector>

namespace rigscope::ui {

struct Shortcut {
    Key key = Key::None;
    Modifiers modifiers;

    bool operator==(const Shortcut&) const = default;
};

struct CommandContext {
    const Shown& shown;
    Controls& controls;
    Desk& desk;
};

/// An entry of a menu. The same table feeds the keys, the buttons, the palette and the help page.
struct Command {
    std::string id; ///< "menu.name"
    std::string title;
    std::vector<Shortcut> shortcuts;
    std::function<void(const CommandContext&)> run;
    std::function<bool(const CommandContext&)> enabled; ///< always, if empty
    std::function<bool(const CommandContext&)> checked; ///< empty unless it is a switch
    bool starts_group = false;
    bool repeats = false; ///< while its key is held
    std::string submenu;  ///< the title under which it is tucked away, with its neighbours that have the same
};

struct Menu {
    std::string title;
    std::vector<Command> commands;
};

const std::vector<Menu>& menus();
/// The part of them that has a file of its own.
Menu keys_menu();

/// The id must be in the table.
const Command& command(std::string_view id);

/// "Ctrl+Shift+Z"; empty if the command has no shortcut.
std::string shortcut_text(const Command& command);

/// The command that a key press stands for, or null.
const Command* command_for(const InputEvent& key);

/// "Undo  (Ctrl+Z)".
std::string tip_for(const Command& command);

} // namespace rigscope::ui
