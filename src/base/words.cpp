#include "base/words.h"

#include "base/text.h"

#include <algorithm>

namespace rigscope {
namespace {

enum class Glyph : uint8_t { Separator, Digit, Capital, Small };

/// Whatever is beyond ASCII counts as a small letter.
Glyph glyph_at(std::string_view text, size_t place) {
    const auto byte = static_cast<unsigned char>(place < text.size() ? text[place] : ' ');
    if (byte >= '0' && byte <= '9')
        return Glyph::Digit;
    if (byte >= 'A' && byte <= 'Z')
        return Glyph::Capital;
    return (byte >= 'a' && byte <= 'z') || byte >= 0x80 ? Glyph::Small : Glyph::Separator;
}

bool continues_word(std::string_view name, size_t place) {
    const Glyph before = glyph_at(name, place - 1);
    switch (glyph_at(name, place)) {
    case Glyph::Digit: return before == Glyph::Digit;
    case Glyph::Capital: return before == Glyph::Capital && glyph_at(name, place + 1) != Glyph::Small;
    case Glyph::Small: return before != Glyph::Digit;
    case Glyph::Separator: break;
    }
    return false;
}

} // namespace

std::vector<std::string> words_of_name(std::string_view name) {
    std::vector<std::string> words;
    for (size_t start = 0; start < name.size();) {
        size_t end = start + 1;
        if (glyph_at(name, start) != Glyph::Separator) {
            while (continues_word(name, end))
                ++end;
            words.push_back(to_lower(name.substr(start, end - start)));
        }
        start = end;
    }
    return words;
}

WordSearch::WordSearch(std::string_view typed) : typed_(trim(typed)), words_(words_of_name(typed)) {}

bool WordSearch::matches(std::string_view name, std::string_view synonym) const {
    if (contains_ignoring_case(name, typed_))
        return true;
    const std::vector<std::string> words = words_of_name(name);
    std::string joined;
    for (const std::string& word : words)
        joined += word;
    return !words_.empty() && std::ranges::all_of(words_, [&](const std::string& wanted) {
        const auto begins = [&](std::string_view word) {
            const bool is_number = glyph_at(word, 0) == Glyph::Digit;
            const size_t zeros = is_number ? std::min(word.find_first_not_of('0'), word.size()) : 0;
            return word.starts_with(wanted) || word.substr(zeros).starts_with(wanted);
        };
        if (synonym.starts_with(wanted) || std::ranges::any_of(words, begins))
            return true;
        return wanted.size() > 2 && glyph_at(wanted, 0) != Glyph::Digit && joined.contains(wanted);
    });
}

} // namespace rigscope
