#include "base/files.h"
#include "document/work_file.h"
#include "session/operations/groups.h"
#include "session/script.h"

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

Result<fs::path> ask_where_to_save(Task& task, const char* title) {
    return task.file_or_ask({}, {.kind = FileQuestion::Kind::Save,
                                 .title = title,
                                 .start = task.state().suggested_path(scene_extension),
                                 .extensions = {std::string(scene_extension)}});
}

Result<fs::path> named_as_a_scene(const fs::path& path) {
    if (!is_scene_file(path))
        return fail("{}: a scene's name must end in {}", shown(path), scene_extension);
    return path;
}

/// Gives the file to write, once nobody's work in it can be lost unawares.
Result<fs::path> safe_to_replace(Task& task, const fs::path& path) {
    const SavedScene& saved = task.state().saved;
    if (saved.path.empty() || real_path(path) != real_path(saved.path))
        return task.confirm_replacing({&path, 1}).transform([&] { return path; });
    if (const Result<std::string> on_disk = read_file(path); is_missing(path) || (on_disk && *on_disk == saved.text))
        return path;

    const Result<std::string> answer =
        task.ask({.title = std::format("{} has changed on disk", shown(path.filename())),
                  .text = std::format("Something else has changed {} since it was opened or saved here. Replacing it "
                                      "loses those changes.",
                                      shown(path)),
                  .answers = {cancel_answer, {"replace", "Replace"}, {"save-as", "Save as…"}}});
    if (!answer && !task.is_attended())
        return fail("{} To do so, write `save --replace`", answer.error().message);
    if (!answer)
        return fail(answer.error());
    if (*answer == "replace")
        return path;
    task.record_as({{"save"}});
    // By another title, or a file that was picked a moment ago would count as the answer.
    return ask_where_to_save(task, "Save the scene under another name").and_then(named_as_a_scene);
}

Result<> write_scene(Task& task, const fs::path& wanted) {
    SessionState& state = task.state();
    const Result<fs::path> path =
        named_as_a_scene(wanted).and_then([&](const fs::path& named) { return safe_to_replace(task, named); });
    if (!path)
        return fail(path.error());
    const Result<std::string> text = verified_work_text(as_saved(state.work, state.assets), *path);
    if (Result<> written = text.and_then([&](const std::string& t) { return write_output(task.scene(), *path, t); });
        !written)
        return written;

    state.saved = {full_path(*path), *text, state.work.document};
    state.previews.clear(); // the scene has them now
    task.outcome().status = std::format("Saved {}", shown(state.saved.path));
    task.outcome().files_used = {*path};
    return state.update_autosave();
}

Result<> save_as(Task& task, const OptionalFile& given) {
    return (given ? *given : ask_where_to_save(task, "Save the scene")).and_then([&](const fs::path& path) {
        return write_scene(task, path);
    });
}

Result<> save_scene(Task& task, const OptionalFile& given) {
    const fs::path own = task.state().saved.path;
    return given || own.empty() ? save_as(task, given) : write_scene(task, own);
}

Result<> save_script(Task& task, const OptionalFile& given) {
    const Result<fs::path> path = task.file_or_ask(given, {.kind = FileQuestion::Kind::Save,
                                                           .title = "Save the script",
                                                           .start = task.state().suggested_path(".txt"),
                                                           .extensions = {".txt"}});
    if (!path)
        return fail(path.error());
    task.record_as({});
    return task.confirm_replacing({&*path, 1})
        .and_then([&] { return write_output(task.scene(), *path, script_for(task.state().script())); })
        .transform([&] { task.outcome().status = std::format("Saved {}", shown(*path)); });
}

} // namespace

Result<> offer_to_save(Task& task) {
    if (!task.state().has_unsaved_work())
        return {};
    const Result<std::string> answer =
        task.ask({.title = std::format("Save your changes to {}?", shown(task.state().main_file().filename())),
                  .text = "They are kept in a scene file. The model's own file is never changed.",
                  .answers = {cancel_answer, {"discard", "Don't save"}, {"save", "Save"}},
                  .unattended = "discard"});
    if (!answer)
        return fail(answer.error());
    if (*answer == "discard")
        return {};
    // The operation may already have read the very file that is saved here.
    return save_scene(task, {}).and_then([&] { return task.start_over(); });
}

std::vector<Operation> saving_operations() {
    return {
        operation("save", "Save the scene: to its own file, or to this one from now on", save_scene, maybe(file()))
            .answered_by({"replace"}),
        operation("save-as", "Save the scene under another name", save_as, maybe(file())).answered_by({"replace"}),
        operation("save-script", "Write what has been done since the scene was opened, as a script", save_script,
                  maybe(file())),
    };
}

} // namespace rigscope::operations
