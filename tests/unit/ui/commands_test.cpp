#include "ui/commands.h"

#include <gmock/gmock.h>

namespace rigscope::ui {
namespace {

/// The command of a key that shows `label`, and that typed this character with these held.
std::string command_of_press(char label, char typed, Modifiers held = {}) {
    const Command* const found = command_for(
        {.key = static_cast<Key>(label), .character = static_cast<char32_t>(typed), .down = true, .modifiers = held});
    return found == nullptr ? "" : found->id;
}

TEST(Shortcuts, APunctuationMarkCountsHoweverItIsTyped) {
    EXPECT_EQ(command_of_press('.', '.'), "play.next");
    EXPECT_EQ(command_of_press(';', '.', {.shift = true}), "play.next");                        // French
    EXPECT_EQ(command_of_press('Z', '<', {.control = true, .alt = true}), "play.previous_key"); // AltGr on Windows
    EXPECT_EQ(command_of_press('.', ':', {.shift = true}), "play.next_key");                    // German
    EXPECT_EQ(command_of_press(';', ';'), "");
}

TEST(Shortcuts, ADigitCountsByItsKey) {
    EXPECT_EQ(command_of_press('1', '&'), "view.front"); // French
}

TEST(Shortcuts, NoTwoCommandsShareOne) {
    for (const Menu& menu : menus()) {
        for (const Command& entry : menu.commands) {
            for (const Shortcut& shortcut : entry.shortcuts)
                EXPECT_EQ(command_for({.key = shortcut.key, .down = true, .modifiers = shortcut.modifiers}), &entry)
                    << entry.id;
        }
    }
}

} // namespace
} // namespace rigscope::ui
