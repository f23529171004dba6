#include "platform/desktop_dialog.h"

#include "os/child_process.h"
#include "os/environment.h"
#include "os/path.h"

#include <atomic>
#include <cctype>
#include <future>

namespace rigscope {
namespace {

std::string patterns(const FileQuestion& question) {
    std::string list;
    for (std::string extension : question.extensions) {
        list += std::format("*{} ", extension);
        for (char& letter : extension)
            letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        list += std::format("*{} ", extension);
    }
    return list;
}

std::vector<std::string> zenity_command(const FileQuestion& question) {
    std::error_code error;
    const bool in_folder = std::filesystem::is_directory(question.start, error);
    std::vector<std::string> words{"zenity", "--file-selection", "--title=" + question.title,
                                   "--filename=" + os::path_to_utf8(question.start) + (in_folder ? "/" : "")};
    if (question.kind == FileQuestion::Kind::Save)
        words.insert(words.end(), {"--save", "--confirm-overwrite"});
    if (question.kind == FileQuestion::Kind::Folder)
        words.emplace_back("--directory");
    else
        words.insert(words.end(),
                     {"--file-filter=Supported files | " + patterns(question), "--file-filter=All files | *"});
    return words;
}

std::vector<std::string> kdialog_command(const FileQuestion& question) {
    if (question.kind == FileQuestion::Kind::Folder)
        return {"kdialog", "--title", question.title, "--getexistingdirectory", os::path_to_utf8(question.start)};
    return {"kdialog",
            "--title",
            question.title,
            question.kind == FileQuestion::Kind::Save ? "--getsavefilename" : "--getopenfilename",
            os::path_to_utf8(question.start),
            std::format("Supported files ({})\nAll files (*)", patterns(question))};
}

/// A program that shows the dialog and prints the answer.
class DialogProgram final : public DesktopDialog {
public:
    DialogProgram(std::unique_ptr<os::ChildProcess> child, std::function<void()> on_done) : child_(std::move(child)) {
        answer_ =
            std::async(std::launch::async, [this, notify = std::move(on_done)]() -> Result<std::filesystem::path> {
                std::string output = child_->read_to_end();
                const os::ExitStatus status = child_->wait();
                done_ = true;
                notify();
                if (status.ending != os::Ending::Exited || status.code > 1) // 1 is Cancel
                    return fail("the desktop's file dialog failed");
                if (output.ends_with('\n'))
                    output.pop_back();
                return os::path_from_utf8(status.code == 0 ? output : "");
            });
    }
    ~DialogProgram() override { child_->kill(); }

    bool done() const override { return done_; }
    Result<std::filesystem::path> take() override { return answer_.get(); }

private:
    std::unique_ptr<os::ChildProcess> child_;
    std::atomic<bool> done_ = false;
    std::future<Result<std::filesystem::path>> answer_;
};

} // namespace

std::unique_ptr<DesktopDialog> DesktopDialog::open(const FileQuestion& question, std::function<void()> on_done) {
    const bool zenity = os::is_on_path("zenity");
    const bool kdialog =
        os::is_on_path("kdialog") && (!zenity || os::environment_variable("XDG_CURRENT_DESKTOP") == "KDE");
    if (!zenity && !kdialog)
        return nullptr;
    auto child = os::ChildProcess::start(kdialog ? kdialog_command(question) : zenity_command(question));
    return child ? std::make_unique<DialogProgram>(std::move(*child), std::move(on_done)) : nullptr;
}

} // namespace rigscope
