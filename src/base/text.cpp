#include "base/text.h"

#include "base/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <numeric>
#include <utility>

namespace rigscope {
namespace {

char lower_ascii(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Levenshtein's distance.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

template <typename Float>
std::string format_shortest(Float value) {
    const Float magnitude = std::abs(value);
    const bool has_exponent =
        value != 0 && (magnitude < static_cast<Float>(1e-4) || magnitude >= static_cast<Float>(1e16));
    const std::chars_format notation = has_exponent ? std::chars_format::scientific : std::chars_format::fixed;
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, notation).ptr};
}

} // namespace

std::string to_lower(std::string_view text) {
    std::string lower;
    lower.reserve(text.size());
    while (!text.empty()) {
        const char first = text.front();
        const std::optional<char32_t> character = take_character(text);
        if (character && !is_ascii(first))
            append_character(lower, utf8proc_tolower(static_cast<utf8proc_int32_t>(*character)));
        else
            lower += lower_ascii(first);
    }
    return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    // The readers compare ASCII keywords all the time, so that much is done without making copies.
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (!is_ascii(a[i]) || !is_ascii(b[i]))
            return to_lower(a.substr(i)) == to_lower(b.substr(i));
        if (lower_ascii(a[i]) != lower_ascii(b[i]))
            return false;
    }
    return a.size() == b.size();
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
    return to_lower(text).contains(to_lower(part));
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string format_number(float value) {
    return format_shortest(value);
}

std::string format_number(double value) {
    return format_shortest(value);
}

std::optional<bool> parse_switch(std::string_view text) {
    const std::string word = to_lower(text);
    if (word == "on" || word == "true" || word == "yes")
        return true;
    if (word == "off" || word == "false" || word == "no")
        return false;
    return std::nullopt;
}

std::string percent_decoded(const std::string& name) {
    std::string decoded;
    for (size_t i = 0; i < name.size(); ++i) {
        const auto hex = [&](size_t at) { return std::isxdigit(static_cast<unsigned char>(name[at])) != 0; };
        if (name[i] == '%' && i + 2 < name.size() && hex(i + 1) && hex(i + 2)) {
            decoded += static_cast<char>(std::stoi(name.substr(i + 1, 2), nullptr, 16));
            i += 2;
        } else {
            decoded += name[i];
        }
    }
    return decoded;
}

std::string printable(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const auto first_byte = static_cast<unsigned char>(text.front());
        const std::optional<char32_t> character = take_character(text);
        if (!character || *character < 0x20 || *character == 0x7F)
            escaped += std::format("\\x{:02X}", first_byte);
        else if (*character >= 0x80 && *character <= 0x9F) // C1 controls, which a terminal obeys like ESC
            escaped += std::format("\\u{:04X}", static_cast<uint32_t>(*character));
        else
            append_character(escaped, *character);
    }
    return escaped;
}

std::string counted(size_t count, std::string_view singular, std::string_view plural) {
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, 1, ',');
    if (count == 1)
        return std::format("1 {}", singular);
    return plural.empty() ? std::format("{} {}s", digits, singular) : std::format("{} {}", digits, plural);
}

std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> candidates, size_t most) {
    constexpr size_t longest_compared = 200;
    const std::string wanted = to_lower(name.substr(0, longest_compared));
    std::vector<std::pair<size_t, size_t>> ranked; // distance, index
    for (size_t i = 0; i < candidates.size(); ++i) {
        const std::string candidate = to_lower(std::string_view(candidates[i]).substr(0, longest_compared));
        const size_t penalty = !candidate.contains(wanted) ? longest_compared : 0;
        ranked.emplace_back(edit_distance(wanted, candidate) + penalty, i);
    }
    std::ranges::sort(ranked);
    std::vector<std::string> nearest;
    for (const auto& [distance, index] : ranked) {
        if (nearest.size() < most && std::ranges::find(nearest, candidates[index]) == nearest.end())
            nearest.push_back(candidates[index]);
    }
    return nearest;
}

} // namespace rigscope
