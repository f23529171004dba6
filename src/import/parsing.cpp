#include "import/parsing.h"

#include <charconv>
#include <cmath>

namespace rigscope {

std::optional<double> parse_file_number(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double value = 0; // stays 0 for an exponent out of range
    const char* const end = word.data() + word.size();
    const auto parsed = std::from_chars(word.data(), end, value);
    if (parsed.ec == std::errc::invalid_argument)
        return std::nullopt;
    if (parsed.ptr == end)
        return value;
    return *parsed.ptr == '#' ? std::optional<double>(NAN) : std::nullopt;
}

size_t line_at(std::string_view text, size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<size_t>(std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')));
}

} // namespace rigscope
