#include "base/files.h"
#include "document/applied_fixes.h"
#include "os/path.h"
#include "session/model_files.h"
#include "session/operations/groups.h"

#include <algorithm>

// How a model is read, and where its further clips come from. While nothing is open, these are kept for the next
// `open`.
namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

void change_import_options(Task& task, const std::function<void(ImportOptions&)>& change) {
    if (task.state().is_open())
        change_copies(task, [&](InstanceEntry& entry) { change(entry.files.model.options); });
    else
        change(task.state().choices.open.import);
}

void set_importer(Task& task, int chosen) {
    change_import_options(task, [&](ImportOptions& options) { options.importer = static_cast<Importer>(chosen); });
}

void set_tick_rate(Task& task, double rate) {
    change_import_options(task, [&](ImportOptions& options) { options.ticks_per_second = rate; });
}

Result<> add_texture_folder(Task& task, const OptionalFile& given) {
    const Result<fs::path> folder = task.file_or_ask(
        given, beside_the_model(task, {.kind = FileQuestion::Kind::Folder, .title = "Where are the textures?"}));
    if (!folder)
        return fail(folder.error());
    if (std::error_code error; !fs::is_directory(*folder, error))
        return fail("texture-dir: '{}' is not a folder", shown(*folder));
    change_import_options(task, [&](ImportOptions& options) {
        options.texture_folders.push_back(os::path_to_utf8(full_path(*folder / "x").parent_path()));
    });
    return {};
}

/// With the models in each folder in its place.
Result<Files> with_folders_listed(const Files& given) {
    Files paths;
    for (const fs::path& path : given) {
        Files listed = is_a_folder(path) ? models_in(path, FolderDepth::Any) : Files{path};
        if (listed.empty())
            return fail("{}: the folder holds no models or animations", shown(path));
        std::ranges::sort(listed);
        paths.insert(paths.end(), listed.begin(), listed.end());
    }
    return paths;
}

Result<> stop_borrowing(Task& task, const fs::path& file) {
    return borrowed_path(task, file).transform([&](const fs::path& path) {
        for (int clip = 0; clip < std::ssize(task.instance().library->clips); ++clip) {
            if (const ClipName name = task.names().clip(clip); name.file == path)
                drop_mirrored_clip(task, task.names().saved(name).text);
        }
        const auto plays_it = [&](const auto& item) { return item.clip.file == path; };
        change_copies(task, [&](InstanceEntry& entry) {
            std::erase_if(entry.files.borrowed, [&](const BorrowedFile& other) { return other.path == path; });
            std::erase_if(entry.sequence, plays_it);
            std::erase_if(entry.layers, plays_it);
            std::erase_if(entry.revisions, plays_it);
            if (plays_it(entry))
                entry.clip = {};
        });
    });
}

Result<> pair_bones(Task& task, const fs::path& file, const std::string& from, const std::optional<std::string>& to) {
    const Result<fs::path> path = borrowed_path(task, file);
    const Result<int> own = to ? task.bone(*to) : none;
    if (!path || !own)
        return fail(path ? own.error() : path.error());
    const Result<SharedModel>& lender = *task.state().assets.find({*path, task.instance().file.options});
    if (lender && std::ranges::count((*lender)->bones, from, &Bone::name) == 0)
        return fail("{}: no bone is named '{}'", shown(file), from);
    change_copies(task, [&](InstanceEntry& entry) {
        for (BorrowedFile& borrowed : entry.files.borrowed) {
            if (borrowed.path == *path)
                borrowed.pairs[from] = *own == none ? "" : first_name_of(task.instance(), *own);
        }
    });
    return {};
}

} // namespace

Result<fs::path> borrowed_path(Task& task, const fs::path& file) {
    if (std::ranges::count(task.entry().files.borrowed, full_path(file), &BorrowedFile::path) == 0)
        return fail(task.about_the_model({std::format("it borrows no clips from {}", shown(file))}));
    return full_path(file);
}

void change_copies(Task& task, const std::function<void(InstanceEntry&)>& change) {
    for (Shared<InstanceEntry>& entry : task.document().instances) {
        if (entry->files.model == task.instance().file)
            change(entry.edit());
    }
}

FileQuestion beside_the_model(const Task& task, FileQuestion question) {
    if (!task.scene().instances.empty())
        question.start = task.instance().file.path.parent_path();
    return question;
}

Result<> borrow_from(Task& task, const Files& given) {
    const FileQuestion question{.title = "Add the clips of another file", .extensions = model_extensions()};
    const Result<fs::path> first =
        task.file_or_ask(given.empty() ? OptionalFile() : given[0], beside_the_model(task, question));
    if (!first)
        return fail(first.error());
    const Result<Files> listed = with_folders_listed(given.empty() ? Files{*first} : given);
    if (!listed)
        return fail(listed.error());
    const Files& paths = *listed;
    if (!task.state().is_open()) {
        std::ranges::copy(paths, std::back_inserter(task.state().choices.open.animations));
        return {};
    }

    change_copies(task, [&](InstanceEntry& entry) {
        for (const fs::path& path : paths) {
            if (std::ranges::count(entry.files.borrowed, full_path(path), &BorrowedFile::path) == 0)
                entry.files.borrowed.push_back(newly_borrowed(path));
        }
    });
    if (Result<> loaded = task.load(models_needed(task.document())); !loaded)
        return loaded;
    for (const fs::path& path : paths)
        task.state().autosave_is_stale |= task.state().previews.erase(full_path(path)) > 0;
    const SharedPrototype after = task.state().assets.prototype(task.entry().files);
    const std::vector<ListedClip>& before = task.instance().library->clips;
    const auto first_new = static_cast<int>(
        std::ranges::upper_bound(before, ClipOrigin::Borrowed, {}, &ListedClip::origin) - before.begin());
    if (task.is_attended() && before.size() < after->instance->library->clips.size()) {
        play_from_start(task, after->names->clip(first_new));
        task.recorded().push_back(call_of("clip", after->names->listed_clip(first_new).text));
    }
    return {};
}

std::vector<Operation> import_operations() {
    return {
        operation("takes", "Cut clips as this takes.def says", use_takes, maybe(file()))
            .without_scene()
            .answered_by({skip_bad_lines}),
        operation("animation", "Add the clips of that file or folder, fitted to the model", borrow_from,
                  any_number_of(file()))
            .without_scene(),
        operation("remove-animation", "Drop that file's clips, and whatever plays them", stop_borrowing, file()),
        operation("pair", "Match a bone of a borrowed file to one of the model's; without one, leave it out",
                  pair_bones, file(), word("ITS_BONE"), maybe(word("BONE"))),
        operation("importer", "assimp uses only Assimp's readers", set_importer, choice({"auto", "assimp"}))
            .without_scene(),
        operation("texture-dir", "Look for textures here too", add_texture_folder, maybe(file("FOLDER")))
            .without_scene(),
        operation("ticks-per-second", "The rate of a .X file's keys", set_tick_rate, number("N", 0, 1e30))
            .without_scene(),
    };
}

} // namespace rigscope::operations
