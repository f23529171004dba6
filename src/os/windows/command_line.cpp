#include "os/windows/command_line.h"

#include "os/windows/system.h"

namespace rigscope::os {

std::wstring command_line_of(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        // Backslashes stand for themselves, except before a quote, where they count in pairs.
        size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"')
                line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return to_wide(line);
}

} // namespace rigscope::os
