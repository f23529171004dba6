#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace rigscope {

/// Keys that print are their character on the user's layout, in upper case: Key{'A'}, Key{','}.
enum class Key : uint16_t {
    None = 0,
    Space = ' ',
    Escape = 128,
    Enter,
    Tab,
    Backspace,
    Insert,
    Delete,
    Right,
    Left,
    Down,
    Up,
    PageUp,
    PageDown,
    Home,
    End,
    F1,
    F3,
    F5,
    F12,
    Pause, ///< does nothing, but the probe counts it, so that a test knows when its input has arrived
};

struct Modifiers {
    bool control = false;
    bool shift = false;
    bool alt = false;

    bool operator==(const Modifiers&) const = default;
};

struct InputEvent {
    enum class Kind : uint8_t { Key, Character, Button, Move, Scroll, Leave };

    Kind kind = Kind::Key;
    Key key = Key::None;
    Key place = Key::None;  ///< of a key that prints: what a US keyboard has there
    char32_t character = 0; ///< for Key, what the press typed, if anything
    int button = 0;         ///< left, right, middle
    bool down = false;
    bool repeat = false;
    Modifiers modifiers;
    glm::vec2 position{0}; ///< in the framebuffer's pixels; for Scroll, the steps
    double time_seconds = 0;
};

enum class Cursor : uint8_t { Arrow, Text, ResizeAcross, ResizeDown, Hand };

} // namespace rigscope
