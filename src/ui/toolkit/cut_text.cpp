#include "ui/toolkit/cut_text.h"

#include "base/utf8.h"
#include "ui/toolkit/text.h"

#include <vector>

namespace rigscope::ui {

std::string cut_in_the_middle(std::string_view text, float room,
                              const std::function<float(std::string_view)>& width_of) {
    if (text.empty() || width_of(text) <= room)
        return std::string(text);
    std::vector<size_t> starts; // of each character, and of the end
    for (std::string_view rest = text; !rest.empty(); take_character(rest))
        starts.push_back(text.size() - rest.size());
    const size_t count = starts.size();
    starts.push_back(text.size());
    const auto keeping = [&](size_t kept) {
        return std::string(text.substr(0, starts[kept / 2]))
            .append("…")
            .append(text.substr(starts[count - (kept + 1) / 2]));
    };
    size_t fitting = 0;
    for (size_t too_many = count; too_many - fitting > 1;) {
        const size_t tried = (fitting + too_many) / 2;
        (width_of(keeping(tried)) <= room ? fitting : too_many) = tried;
    }
    return keeping(fitting);
}

std::string cut_in_the_middle(std::string_view text, float room) {
    return cut_in_the_middle(text, room, text_width);
}

std::string broken_at_blanks(std::string text, float room, const std::function<float(std::string_view)>& width_of) {
    size_t line = 0;
    for (size_t blank = text.find(' '); blank != std::string::npos; blank = text.find(' ', blank + 1)) {
        if (width_of(std::string_view(text).substr(line, text.find(' ', blank + 1) - line)) > room) {
            text[blank] = '\n';
            line = blank + 1;
        }
    }
    return text;
}

} // namespace rigscope::ui
