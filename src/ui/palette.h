#pragma once

#include "session/operation.h"
#include "ui/commands.h"

namespace rigscope::ui {

/// Finds any entry of a menu, or any operation, by name, and runs it. A whole line of a script may be typed too.
class Palette {
public:
    /// Paths that the user types are relative to `folder`.
    void draw(Dialogs& dialogs, const std::filesystem::path& folder, Controls& controls);

    /// A command with its menu, or an operation.
    struct Choice {
        const Command* command = nullptr;
        const Menu* menu = nullptr;
        const Operation* operation = nullptr;
    };

private:
    // Each returns whether the palette has done its job.
    bool draw_search(const std::filesystem::path& folder, Controls& controls);
    bool draw_words(const std::filesystem::path& folder, Controls& controls);
    bool choose(const Choice& choice, Controls& controls);
    bool run_line(const std::string& line, const std::filesystem::path& folder, Controls& controls);
    void draw_usage(const Operation& operation) const;

    std::string typed_;
    int highlighted_ = 0;
    const Operation* chosen_ = nullptr; ///< whose words are being typed
    std::string problem_;
    std::optional<Call> started_;
    bool wants_focus_ = false;
};

/// The best first. Each word of the query must be in the name or the help.
std::vector<Palette::Choice> choices_matching(std::string_view query);

} // namespace rigscope::ui
