#pragma once

#include "base/file_question.h"
#include "errors/result.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace rigscope {

/// The desktop's own file dialog: that of Windows, or else through zenity or kdialog. Destroying it closes the dialog.
class DesktopDialog {
public:
    /// Null if the desktop has none. `on_done` is called from another thread.
    static std::unique_ptr<DesktopDialog> open(const FileQuestion& question, std::function<void()> on_done);

    DesktopDialog() = default;
    DesktopDialog(const DesktopDialog&) = delete;
    DesktopDialog& operator=(const DesktopDialog&) = delete;
    virtual ~DesktopDialog() = default;

    virtual bool done() const = 0;
    /// Empty if the user cancelled; an error if the dialog failed. Call it once.
    virtual Result<std::filesystem::path> take() = 0;
};

} // namespace rigscope
