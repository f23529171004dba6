#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace rigscope {

/// Like `parse_file_number`, for lists that blanks separate. There a comma can only be the decimal mark of the
/// exporter's locale.
std::optional<double> parse_listed_number(std::string_view word);

/// Takes a text apart into words. Lines may end in any way, and keywords be in any letter case. A word that begins
/// with `//`, `#` or `;` starts a comment. What is not as expected throws a ReadError that gives the line.
class WordReader {
public:
    /// Each character of `punctuation` is a word by itself.
    WordReader(std::string_view text, std::string_view punctuation) : text_(text), punctuation_(punctuation) {}

    bool at_end();
    /// Whether the line of the last word has no further one.
    bool at_line_end();
    /// Empty at the end of the text.
    std::string_view peek();
    std::string_view word();
    /// Takes the next word if it is this one.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);
    /// The text between double quotes, or else a word.
    std::string name();
    double number();
    int integer();
    glm::vec3 vector();
    /// From the next character that is not blank to the end of its line, comments too, without taking it.
    std::string_view peek_line();
    void skip(size_t characters) { at_ += characters; }
    /// Skips what is left of the line of the last word.
    void finish_line();

    /// "line 3", of the last word that was taken or looked at.
    std::string place() const;
    /// Throws about the next word.
    [[noreturn]] void refuse(std::string_view expected);

private:
    void skip_blanks(bool across_lines);

    std::string_view text_;
    std::string_view punctuation_;
    size_t at_ = 0;
};

} // namespace rigscope
