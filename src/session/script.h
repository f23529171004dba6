#pragma once

#include "errors/result.h"
#include "session/call.h"

#include <optional>
#include <span>

// Scripts: a call a line, with words split and quoted as in a shell, and nothing expanded.
namespace rigscope {

class ScriptReader {
public:
    /// The text is UTF-8, and must outlive the reader.
    ScriptReader(std::string_view text, std::filesystem::path folder) : rest_(text), folder_(std::move(folder)) {}

    /// Nothing at the end of the script.
    Result<std::optional<Call>> next();
    /// Where the call that was last asked for begins, from 1.
    size_t line_number() const { return call_line_; }

private:
    bool take_line_end();
    /// A backslash at the end of a line, after which the call goes on.
    bool take_continuation();
    void skip_blanks_and_comment();
    Result<std::string> take_word();
    Result<> take_quoted(char quote, std::string& word);

    std::string_view rest_;
    std::filesystem::path folder_;
    size_t line_ = 1;
    size_t call_line_ = 1;
};

/// Without a line end. It reads back as the same call.
std::string line_for(const Call& call);
std::string script_for(std::span<const Call> calls);

} // namespace rigscope
