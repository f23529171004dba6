#include "platform/desktop_dialog.h"

#include "os/path.h"
#include "os/windows/system.h"

#include <shobjidl.h>
#include <wrl/client.h>

#include <array>
#include <atomic>
#include <future>

namespace rigscope {
namespace {

using Microsoft::WRL::ComPtr;

void offer_extensions(IFileDialog& dialog, const FileQuestion& question) {
    std::wstring patterns;
    for (const std::string& extension : question.extensions)
        patterns += (patterns.empty() ? L"*" : L";*") + os::to_wide(extension);
    const std::array<COMDLG_FILTERSPEC, 2> filters{{{L"Supported files", patterns.c_str()}, {L"All files", L"*.*"}}};
    dialog.SetFileTypes(static_cast<UINT>(filters.size()), filters.data());
    if (question.kind == FileQuestion::Kind::Save && !question.extensions.empty())
        dialog.SetDefaultExtension(os::to_wide(question.extensions[0].substr(1)).c_str());
}

void start_at(IFileDialog& dialog, const std::filesystem::path& start) {
    std::error_code error;
    const bool is_folder = std::filesystem::is_directory(start, error);
    const std::filesystem::path folder = os::full_path(is_folder ? start : start.parent_path());
    if (ComPtr<IShellItem> item; SUCCEEDED(SHCreateItemFromParsingName(folder.c_str(), nullptr, IID_PPV_ARGS(&item))))
        dialog.SetFolder(item.Get());
    if (!is_folder)
        dialog.SetFileName(start.filename().c_str());
}

Result<std::filesystem::path> ask_shell(const FileQuestion& question, HWND owner) {
    const auto failure = fail("the desktop's file dialog failed");
    ComPtr<IFileDialog> dialog;
    const bool saves = question.kind == FileQuestion::Kind::Save;
    if (FAILED(CoCreateInstance(saves ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr, CLSCTX_INPROC_SERVER,
                                IID_PPV_ARGS(&dialog))))
        return failure;
    FILEOPENDIALOGOPTIONS options = 0;
    dialog->GetOptions(&options);
    options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
    if (question.kind == FileQuestion::Kind::Folder)
        options |= FOS_PICKFOLDERS;
    else
        offer_extensions(*dialog.Get(), question);
    dialog->SetOptions(options);
    dialog->SetTitle(os::to_wide(question.title).c_str());
    start_at(*dialog.Get(), question.start);

    const HRESULT shown = dialog->Show(owner);
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED))
        return std::filesystem::path();
    ComPtr<IShellItem> item;
    wchar_t* text = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(&item)) || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &text)))
        return failure;
    std::filesystem::path path = text;
    CoTaskMemFree(text);
    return path;
}

/// The dialog has a thread of its own, so that the window goes on drawing and saving behind it.
class ShellDialog final : public DesktopDialog {
public:
    ShellDialog(const FileQuestion& question, std::function<void()> on_done) {
        answer_ =
            std::async(std::launch::async, [this, question, owner = GetActiveWindow(), notify = std::move(on_done)] {
                thread_ = GetCurrentThreadId();
                const HRESULT entered = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
                Result<std::filesystem::path> path = ask_shell(question, owner);
                if (SUCCEEDED(entered))
                    CoUninitialize();
                done_ = true;
                notify();
                return path;
            });
    }

    ~ShellDialog() override {
        const auto close = [](HWND window, LPARAM) -> BOOL {
            if (IsWindowVisible(window) != FALSE)
                PostMessageW(window, WM_CLOSE, 0, 0);
            return TRUE;
        };
        while (!done_) {
            if (thread_ != 0)
                EnumThreadWindows(thread_, close, 0);
            // As it closes, the dialog waits for an answer from its owner, whose thread this is.
            MSG message;
            PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
            Sleep(10);
        }
    }

    bool done() const override { return done_; }
    Result<std::filesystem::path> take() override { return answer_.get(); }

private:
    std::atomic<DWORD> thread_ = 0;
    std::atomic<bool> done_ = false;
    std::future<Result<std::filesystem::path>> answer_;
};

} // namespace

std::unique_ptr<DesktopDialog> DesktopDialog::open(const FileQuestion& question, std::function<void()> on_done) {
    return std::make_unique<ShellDialog>(question, std::move(on_done));
}

} // namespace rigscope
