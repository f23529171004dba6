#pragma once

#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rigscope {

/// Lowers each letter of UTF-8 text, whatever the locale; stray bytes stay as they are. The length in bytes may
/// change, so a place in the result is no place in the text.
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
bool contains_ignoring_case(std::string_view text, std::string_view part);

std::string_view trim(std::string_view text);
/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Concatenates a range of strings, with `separator` between adjacent elements.
template <std::ranges::input_range Range>
std::string join(Range&& strings, std::string_view separator) {
    std::string text;
    std::string_view pending_separator;
    for (const auto& element : strings)
        text.append(std::exchange(pending_separator, separator)).append(element);
    return text;
}

/// The whole text as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// The shortest text that reads back as `value`. Only a magnitude below 1e-4 or from 1e16 on gets an exponent, whereas
/// `std::format("{}")` writes 100000 as 1e+05.
std::string format_number(float value);
std::string format_number(double value);

/// Reads on, off, true, false, yes or no, in any letter case.
std::optional<bool> parse_switch(std::string_view text);

/// Undoes the %20 of a URI.
std::string percent_decoded(const std::string& name);

/// Valid UTF-8 on one line: control characters and invalid bytes become visible escapes.
std::string printable(std::string_view text);

/// "1 bone", "1,024 bones". `plural` defaults to the singular with an s.
std::string counted(size_t count, std::string_view singular, std::string_view plural = {});

/// Up to `most` of the candidates, the most like `name` first.
std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> candidates, size_t most);

} // namespace rigscope
