#include "session/script.h"

#include <algorithm>

namespace rigscope {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view word_ends = " \t\r\n";

std::string quoted_for_script(const std::string& word) {
    const bool plain = std::ranges::all_of(word, [](char letter) {
        const auto byte = static_cast<unsigned char>(letter);
        return byte >= 0x80 || std::isalnum(byte) != 0 || std::string_view("_@%+=:,./-").contains(letter);
    });
    if (plain && !word.empty())
        return word;
    std::string text = "'";
    for (const char letter : word)
        text += letter == '\'' ? std::string_view("'\\''") : std::string_view(&letter, 1);
    return text + '\'';
}

/// Whether a backslash before this text is part of a path, as it is on Windows unless it guards a blank or a quote.
bool separates_folders(std::string_view after) {
    return std::filesystem::path::preferred_separator == '\\' && !after.empty() && !word_ends.contains(after[0]) &&
           after[0] != '\'' && after[0] != '"';
}

} // namespace

bool ScriptReader::take_line_end() {
    if (!rest_.starts_with('\r') && !rest_.starts_with('\n'))
        return false;
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    return true;
}

bool ScriptReader::take_continuation() {
    if (!rest_.starts_with("\\\n") && !rest_.starts_with("\\\r"))
        return false;
    rest_.remove_prefix(1);
    return take_line_end();
}

void ScriptReader::skip_blanks_and_comment() {
    do
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
    while (take_continuation());
    if (rest_.starts_with('#'))
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
}

Result<> ScriptReader::take_quoted(char quote, std::string& word) {
    while (!rest_.empty() && rest_[0] != quote) {
        if (quote == '"' && take_continuation())
            continue;
        const bool escapes =
            quote == '"' && rest_.size() > 1 && rest_[0] == '\\' && std::string_view("\"\\$`").contains(rest_[1]);
        rest_.remove_prefix(escapes ? 1 : 0);
        line_ += rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n")) ? 1 : 0;
        word += rest_[0];
        rest_.remove_prefix(1);
    }
    if (rest_.empty())
        return fail("a {} is never closed", quote);
    rest_.remove_prefix(1);
    return {};
}

Result<std::string> ScriptReader::take_word() {
    std::string word;
    while (!rest_.empty() && !word_ends.contains(rest_[0])) {
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        if (letter == '\'' || letter == '"') {
            if (const Result<> closed = take_quoted(letter, word); !closed)
                return fail(closed.error());
        } else if (letter != '\\' || separates_folders(rest_)) {
            word += letter;
        } else if (!rest_.empty() && !take_line_end()) {
            word += rest_[0];
            rest_.remove_prefix(1);
        }
    }
    return word;
}

Result<std::optional<Call>> ScriptReader::next() {
    do
        skip_blanks_and_comment();
    while (take_line_end());
    call_line_ = line_;
    std::vector<std::string> words;
    for (; !rest_.empty() && !take_line_end(); skip_blanks_and_comment()) {
        Result<std::string> word = take_word();
        if (!word)
            return fail(word.error());
        words.push_back(std::move(*word));
    }
    if (words.empty())
        return std::nullopt;
    return Call{words[0], {words.begin() + 1, words.end()}, folder_};
}

std::string line_for(const Call& call) {
    std::string line = quoted_for_script(call.name);
    for (const std::string& word : call.words)
        line += ' ' + quoted_for_script(word);
    return line;
}

std::string script_for(std::span<const Call> calls) {
    std::string script;
    for (const Call& call : calls)
        script += line_for(call) + '\n';
    return script;
}

} // namespace rigscope
