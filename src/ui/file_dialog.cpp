#include "ui/file_dialog.h"

#include "base/files.h"
#include "base/text.h"
#include "os/environment.h"
#include "os/path.h"
#include "os/places.h"
#include "platform/window.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <utility>

namespace rigscope::ui {
namespace {

namespace fs = std::filesystem;
using Kind = FileQuestion::Kind;

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

bool exists(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

} // namespace

void FileDialog::begin(FileQuestion question, const fs::path& usual_folder) {
    question_ = question;
    ++questions_asked_;
    if (question.start.empty())
        question.start = usual_folder;
    const bool prefers_builtin = os::environment_variable("RIGSCOPE_DIALOGS") == "builtin";
    desktop_ = prefers_builtin ? nullptr : DesktopDialog::open(question, Window::wake);
    const fs::path& start = question.start;
    enter(is_folder(start) ? start : start.parent_path());
    typed_ = is_folder(start) ? "" : path_to_text(start.filename());
}

void FileDialog::enter(const fs::path& folder) {
    folder_ = full_path(folder / "x").parent_path();
    entries_.clear();
    wants_focus_ = true;
    confirmed_.clear();
    const std::vector<std::string>& extensions = question_->extensions;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        const bool wanted = is_folder(path) || std::ranges::count(extensions, lower_extension(path)) > 0;
        if (wanted && !os::path_to_utf8(path.filename()).starts_with('.'))
            entries_.push_back({path, is_folder(path)});
    }
    problem_ = error ? "This folder cannot be read: " + to_lower(error.message()) : "";
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair(!entry.is_folder, to_lower(os::path_to_utf8(entry.path.filename())));
    });
}

void FileDialog::finish(const fs::path& path) {
    ImGui::CloseCurrentPopup();
    answer_ = path;
    question_.reset();
    desktop_.reset();
}

void FileDialog::accept(const FileQuestion& question) {
    const fs::path typed = path_from_text(typed_);
    fs::path path = typed_.starts_with("~/") ? os::home_folder() / path_from_text(typed_.substr(2))
                                             : os::path_from_folder(folder_, typed);
    wants_focus_ = true;
    if (is_folder(path)) {
        if (question.kind == Kind::Folder)
            return finish(path);
        typed_.clear();
        return enter(path);
    }
    if (question.kind != Kind::Save) {
        if (question.kind == Kind::Open && ui::exists(path))
            return finish(path);
        problem_ = question.kind == Kind::Open ? "There is no such file." : "There is no such folder.";
        return;
    }
    if (lower_extension(path) != question.extensions[0])
        path += os::path_from_utf8(question.extensions[0]);
    if (!is_folder(path.parent_path())) {
        problem_ = "There is no such folder.";
        return;
    }
    if (!ui::exists(path) || path == confirmed_)
        return finish(path);
    confirmed_ = path;
    problem_ = std::format("{} exists. Save again to replace it.", shown(path.filename()));
}

void FileDialog::draw_entries(const FileQuestion& question) {
    std::optional<Entry> clicked;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::well);
    begin_padded_child("entries", {0, std::min(px(320), ImGui::GetIO().DisplaySize.y - px(220))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const std::string name = path_to_text(entry.path.filename());
            if (row(std::format("dialog.entry.{}", i),
                    std::format("{}  {}", entry.is_folder ? icon::folder : icon::file, name), name == typed_))
                clicked = entry;
        }
    }
    if (entries_.empty())
        label(question.kind == Kind::Save ? "No such files are here yet." : "Nothing here can be chosen.", color::dim);
    ImGui::EndChild();
    ImGui::PopStyleColor();

    if (clicked && clicked->is_folder) {
        enter(clicked->path);
    } else if (clicked) { // a second click on a file takes it
        const std::string name = path_to_text(clicked->path.filename());
        if (std::exchange(typed_, name) == name)
            accept(question);
    }
}

void FileDialog::draw_browser(const FileQuestion& question) {
    if (icon_button("dialog.up", icon::folder_up, "The folder above"))
        enter(folder_.parent_path());
    ImGui::SameLine();
    if (icon_button("dialog.home", icon::home, "Your home folder"))
        enter(os::home_folder());
    ImGui::SameLine();
    label(shown(folder_), color::dim);
    draw_entries(question);
    if (!question_)
        return;

    const IdScope afresh(questions_asked_); // or the field would keep its last cursor, and not select the name
    if (!ImGui::IsAnyMouseDown() && std::exchange(wants_focus_, false))
        ImGui::SetKeyboardFocusHere();
    text_field("dialog.name", typed_,
               question.kind == Kind::Folder ? "This folder, or type a path" : "A name or a path", -1);
    ImGui::AlignTextToFramePadding();
    label(problem_, color::error);
    same_line_from_right(px(186));
    const bool cancelled = button("dialog.cancel", "Cancel", Look::Plain, px(90)) || pressed_escape();
    ImGui::SameLine();
    const char* verb = question.kind == Kind::Open ? "Open" : question.kind == Kind::Save ? "Save" : "Choose";
    if (button("dialog.accept", verb, Look::Lit, px(90)) || pressed_enter())
        accept(question);
    else if (cancelled)
        finish({});
}

void FileDialog::draw_desktop_wait() {
    label("Choose in the file dialog.", color::dim);
    if (button("dialog.cancel", "Cancel") || pressed_escape()) {
        finish({});
    } else if (desktop_->done()) {
        Result<fs::path> path = desktop_->take();
        desktop_.reset(); // after a failure, the browser takes over
        if (!path)
            return;
        if (question_->kind != Kind::Save || path->empty() || lower_extension(*path) == question_->extensions[0])
            return finish(*path);
        // With its extension the name may be that of a file which the desktop did not ask about.
        enter(path->parent_path());
        typed_ = path_to_text(path->filename());
        accept(FileQuestion(*question_));
    }
}

std::optional<fs::path> FileDialog::draw(const FileQuestion* question, const fs::path& usual_folder) {
    if (question == nullptr) {
        question_.reset();
        desktop_.reset();
        close_dialog("files");
        return std::nullopt;
    }
    if (question_ != *question)
        begin(*question, usual_folder);
    if (!begin_dialog("files", question->title, px(desktop_ ? 300 : 620)))
        return std::nullopt;
    if (desktop_)
        draw_desktop_wait();
    else
        draw_browser(*question);
    ImGui::EndPopup();
    return std::exchange(answer_, std::nullopt);
}

} // namespace rigscope::ui
