#include "import/word_reader.h"

#include "base/text.h"
#include "import/parsing.h"
#include "import/read_error.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rigscope {
namespace {

bool ends_a_line(char c) {
    return c == '\n' || c == '\r';
}

/// The bytes of the blank at this place, or 0. Old Windows tools end a text with Ctrl+Z or a zero, and what was copied
/// from a web page has no-break spaces.
size_t blank_size(std::string_view text, size_t at) {
    const char c = text[at];
    if (c == '\xC2')
        return text.substr(at).starts_with("\xC2\xA0") ? 2 : 0;
    return is_blank(c) || c == '\x1A' || c == '\0' ? 1 : 0;
}

} // namespace

std::optional<double> parse_listed_number(std::string_view word) {
    if (const std::optional<double> number = parse_file_number(word))
        return number;
    std::string dotted(word);
    std::ranges::replace(dotted, ',', '.');
    return parse_file_number(dotted);
}

void WordReader::skip_blanks(bool across_lines) {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (c == '#' || c == ';' || (c == '/' && text_.substr(at_).starts_with("//")))
            finish_line();
        else if (const size_t size = blank_size(text_, at_); size > 0 && (across_lines || !ends_a_line(c)))
            at_ += size;
        else
            return;
    }
}

void WordReader::finish_line() {
    while (at_ < text_.size() && !ends_a_line(text_[at_]))
        ++at_;
}

bool WordReader::at_end() {
    skip_blanks(true);
    return at_ == text_.size();
}

bool WordReader::at_line_end() {
    skip_blanks(false);
    return at_ == text_.size() || ends_a_line(text_[at_]);
}

std::string_view WordReader::peek() {
    if (at_end())
        return {};
    size_t end = at_;
    while (end < text_.size() && blank_size(text_, end) == 0 && !punctuation_.contains(text_[end]))
        ++end;
    return text_.substr(at_, std::max<size_t>(end - at_, 1));
}

std::string_view WordReader::word() {
    const std::string_view next = peek();
    if (next.empty())
        refuse("a word");
    at_ += next.size();
    return next;
}

bool WordReader::accept(std::string_view keyword) {
    const std::string_view next = peek();
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    if (!std::ranges::equal(next, keyword, {}, lower, lower))
        return false;
    at_ += next.size();
    return true;
}

void WordReader::expect(std::string_view keyword) {
    if (!accept(keyword))
        refuse(std::format("'{}'", keyword));
}

std::string WordReader::name() {
    if (!peek().starts_with('"'))
        return std::string(word());
    const size_t end = text_.find_first_of("\"\r\n", at_ + 1);
    if (end == std::string_view::npos)
        throw CutShort(place());
    if (text_[end] != '"')
        throw ReadError("{}: a name has no closing quote", place());
    const std::string_view quoted = text_.substr(at_ + 1, end - at_ - 1);
    at_ = end + 1;
    return std::string(quoted);
}

double WordReader::number() {
    const std::string_view next = peek();
    const std::optional<double> value = parse_listed_number(next);
    if (!value)
        refuse("a number");
    at_ += next.size();
    return *value;
}

int WordReader::integer() {
    const std::string_view next = peek();
    const std::optional<double> value = parse_listed_number(next);
    if (!value || *value != std::floor(*value) || std::abs(*value) > std::numeric_limits<int>::max())
        refuse("a whole number");
    at_ += next.size();
    return static_cast<int>(*value);
}

glm::vec3 WordReader::vector() {
    glm::vec3 value;
    for (int axis = 0; axis < 3; ++axis)
        value[axis] = static_cast<float>(number());
    return value;
}

std::string_view WordReader::peek_line() {
    while (at_ < text_.size() && blank_size(text_, at_) > 0)
        at_ += blank_size(text_, at_);
    const std::string_view rest = text_.substr(at_);
    return rest.substr(0, static_cast<size_t>(std::ranges::find_if(rest, ends_a_line) - rest.begin()));
}

std::string WordReader::place() const {
    return std::format("line {}", line_at(text_, at_));
}

void WordReader::refuse(std::string_view expected) {
    constexpr size_t longest_shown = 40;
    const std::string_view next = peek();
    if (at_ + next.size() == text_.size())
        throw CutShort(place());
    throw ReadError("{}: expected {}, and found '{}'", place(), expected, next.substr(0, longest_shown));
}

} // namespace rigscope
