#pragma once

#include "base/text.h"
#include "scene/camera.h"

#include <filesystem>
#include <format>
#include <string>
#include <vector>

namespace rigscope {

/// One use of an operation: a line of a script, a flag, or a click.
struct Call {
    std::string name;
    std::vector<std::string> words;
    std::filesystem::path folder; ///< that the paths among the words are relative to; empty is the working folder

    bool operator==(const Call&) const = default;
};

// A value as a word that reads back as exactly that value.
inline std::string to_word(std::string_view text) {
    return std::string(text);
}
inline std::string to_word(const char* text) {
    return text;
}
inline std::string to_word(const std::string& text) {
    return text;
}
inline std::string to_word(bool on) {
    return on ? "on" : "off";
}
template <typename Number>
    requires std::is_arithmetic_v<Number>
std::string to_word(Number number) {
    if constexpr (std::is_floating_point_v<Number>)
        return format_number(number + 0); // adding 0 turns -0 into 0
    else
        return std::to_string(number);
}
std::string to_word(const glm::vec3& vector);
std::string to_word(const std::filesystem::path& path);

template <typename... Values>
Call call_of(std::string name, const Values&... values) {
    return {std::move(name), {to_word(values)...}};
}

/// The call that puts the camera there.
inline Call call_for(const Camera& camera) {
    return call_of("camera", camera.target, camera.distance, camera.yaw_degrees, camera.pitch_degrees);
}

/// ADDRESS=VALUE, for `set`, `add` and `edit`.
template <typename Value>
std::string assignment(std::string_view address, const Value& value) {
    return std::format("{}={}", address, to_word(value));
}

} // namespace rigscope
