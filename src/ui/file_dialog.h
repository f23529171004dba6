#pragma once

#include "platform/desktop_dialog.h"

#include <optional>

namespace rigscope::ui {

/// Asks for a file: with the desktop's dialog where there is one, else with a browser inside the window.
class FileDialog {
public:
    /// The question, if there is one, until it is answered. Returns the file in the frame that it is chosen, or an
    /// empty path in the frame that the user cancels. `usual_folder` is for a question that names no start.
    std::optional<std::filesystem::path> draw(const FileQuestion* question, const std::filesystem::path& usual_folder);

private:
    struct Entry {
        std::filesystem::path path;
        bool is_folder;
    };

    void begin(FileQuestion question, const std::filesystem::path& usual_folder);
    void enter(const std::filesystem::path& folder);
    void draw_desktop_wait();
    void draw_browser(const FileQuestion& question);
    void draw_entries(const FileQuestion& question);
    void accept(const FileQuestion& question);
    void finish(const std::filesystem::path& path);

    std::optional<FileQuestion> question_;
    std::optional<std::filesystem::path> answer_;
    std::unique_ptr<DesktopDialog> desktop_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string problem_;
    std::filesystem::path confirmed_; ///< the file that the user has been warned will be replaced
    int questions_asked_ = 0;
    bool wants_focus_ = false;
};

} // namespace rigscope::ui
