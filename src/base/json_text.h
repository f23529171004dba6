#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rigscope {

// Single JSON values, for a caller that does not use a JSON library itself.

/// The text in quotes, as valid UTF-8 whatever its bytes.
std::string json_string(std::string_view text);

/// An array of the shortest numbers that read back as the same floats; null for one that is not finite.
std::string json_numbers(std::span<const float> numbers);

} // namespace rigscope
