#include "base/files.h"
#include "base/text.h"
#include "clips/fitting.h"
#include "session/model_files.h"
#include "session/operations/groups.h"

#include <algorithm>
#include <format>

// Looking through a folder. Flipping moves the browser's place even if the file then fails, so that it goes on past it.
namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

void search_files(Task& task, const std::vector<std::string>& words) {
    task.record_as({});
    task.state().browser.search_for(join(words, " "));
}

void read_folder_again(Task& task) {
    task.record_as({});
    task.state().browser.read_again();
}

/// A few bones alike, such as a root or a camera, are chance.
bool holds_only_clips_for(const Model& other, const Model& character) {
    if (!other.placements.empty() || other.clips.empty())
        return false;
    const std::vector<int> matches = match_bones(other, character, {});
    const size_t matched = matches.size() - std::ranges::count(matches, none);
    return 4 * matched > std::min(other.bones.size(), character.bones.size()) || are_humanoids(other, character);
}

/// One that the user has built on stays, as their work.
void drop_previews(Task& task, const fs::path& but_for) {
    for (Shared<InstanceEntry>& entry : task.document().instances) {
        for (const fs::path& path : task.state().previews) {
            const auto plays_it = [&](const auto& item) { return item.clip.file == path; };
            const auto found = std::ranges::find(entry->files.borrowed, path, &BorrowedFile::path);
            if (path == but_for || found == entry->files.borrowed.end() || *found != newly_borrowed(path) ||
                std::ranges::any_of(entry->layers, plays_it) || std::ranges::any_of(entry->sequence, plays_it))
                continue;
            std::erase_if(entry.edit().files.borrowed, [&](const BorrowedFile& file) { return file.path == path; });
            if (plays_it(*entry))
                task.state().restore_saved_clip(entry.edit());
        }
    }
}

Result<> preview_clips(Task& task, const ModelFile& file) {
    if (Result<> loaded = task.load({&file, 1}); !loaded)
        return loaded;
    drop_previews(task, file.path);
    if (std::ranges::count(task.entry().files.borrowed, file.path, &BorrowedFile::path) == 0) {
        task.entry().files.borrowed.push_back(newly_borrowed(file.path));
        task.state().previews.insert(file.path);
    }
    const SharedPrototype prototype = task.state().assets.prototype(task.entry().files);
    for (int clip = 0; clip < std::ssize(prototype->instance->library->clips); ++clip) {
        if (prototype->names->clip(clip).file == file.path) {
            play_from_start(task, prototype->names->clip(clip));
            task.view().clock.playing = task.is_attended();
            break;
        }
    }
    task.outcome().status =
        std::format("Previewing {} on {}", shown(file.path.filename()), shown(task.instance().file.path.filename()));
    return {};
}

Result<> show_listed_file(Task& task, const fs::path& path) {
    SessionState& state = task.state();
    task.record_as({call_of("show-file", path)});
    if (state.is_open() && path == state.main_file()) {
        drop_previews(task, {});
        task.outcome().status = std::format("Showing {}", shown(path.filename()));
        return {};
    }
    if (state.is_open() && !is_scene_file(path) && !task.instance().model->placements.empty()) {
        const ModelFile file{path, task.instance().file.options};
        if (Result<> arrived = task.fetch({&file, 1}); !arrived)
            return arrived;
        if (const Result<SharedModel>& model = task.fetched(file);
            model && holds_only_clips_for(**model, *task.instance().model))
            return preview_clips(task, file);
    }
    task.record_as({call_of("open", path)});
    return open_files(task, {path});
}

Result<> show_file(Task& task, const fs::path& given) {
    task.file_in_hand() = full_path(given);
    task.state().browser.go_to(task.file_in_hand());
    return show_listed_file(task, task.file_in_hand());
}

Result<> flip(Task& task, bool next) {
    Browser& browser = task.state().browser;
    if (task.file_in_hand().empty()) {
        if (browser.folder().empty())
            return fail("{}: there is no folder; begin with `browse FOLDER`", task.operation().name);
        const Browser::File* const file = browser.neighbour(next);
        if (file == nullptr) {
            const std::string end = std::format("There is no file {} this one", next ? "after" : "before");
            if (!task.is_attended())
                return fail("{}: {} in {}", task.operation().name, to_lower(end), shown(browser.folder()));
            task.record_as({});
            task.outcome().status = end;
            return {};
        }
        task.file_in_hand() = file->path;
        browser.go_to(file->path);
    }
    return show_listed_file(task, task.file_in_hand()).transform([&] { task.outcome().files_used.clear(); });
}

Result<> keep_preview(Task& task) {
    const fs::path path = task.state().preview();
    if (path.empty())
        return fail("keep-preview: no file is being previewed");
    task.state().previews.erase(path);
    task.state().autosave_is_stale = true;
    task.outcome().status = std::format("Added the clips of {}", shown(path.filename()));
    return {};
}

} // namespace

Result<> browse_folder(Task& task, const OptionalFile& given) {
    Browser& browser = task.state().browser;
    const Result<fs::path> folder = task.file_or_ask(
        given, {.kind = FileQuestion::Kind::Folder, .title = "Open a folder", .start = browser.folder()});
    if (!folder)
        return fail(folder.error());
    std::error_code error;
    if (const fs::directory_iterator first(*folder, error); error)
        return fail("{}: this cannot be read as a folder: {}", shown(*folder), to_lower(error.message()));
    browser.choose(*folder);
    task.record_as({});
    task.outcome().chose_folder = true;
    task.outcome().files_used = {browser.folder()};
    task.outcome().status = std::format("{} in {}", counted(browser.file_count(), "model"), shown(browser.folder()));
    return {};
}

std::vector<Operation> browsing_operations() {
    return {
        operation("browse", "List the models in a folder and its subfolders", browse_folder, maybe(file("FOLDER")))
            .replacing_scene(),
        operation("find-files", "List only those whose names hold these words", search_files,
                  any_number_of(word("WORD")))
            .without_scene(),
        operation("reread-folder", "List the folder afresh", read_folder_again).without_scene(),
        operation("show-file", "Open it or, if it holds only clips for the open model, preview them", show_file, file())
            .flipping(),
        operation("next-file", "Show the next file of the list", [](Task& task) { return flip(task, true); })
            .flipping(),
        operation("previous-file", "Show the one before", [](Task& task) { return flip(task, false); }).flipping(),
        operation("keep-preview", "Add the previewed clips to the model", keep_preview),
    };
}

} // namespace rigscope::operations
