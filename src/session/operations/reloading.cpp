#include "base/files.h"
#include "base/text.h"
#include "os/path.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

bool is_made_from(const ModelFile& file, const Result<SharedModel>& model, const Files& changed) {
    const auto has_changed = [&](const fs::path& path) {
        return !path.empty() &&
               std::ranges::any_of(changed, [&](const fs::path& other) { return full_path(other) == full_path(path); });
    };
    return has_changed(file.path) || (model && std::ranges::any_of(parts_in_other_files(**model), has_changed));
}

/// A texture that was whole and now is not is probably still being written.
Result<> check_whole(const Model& before, const Result<SharedModel>& after) {
    if (!after)
        return fail(after.error());
    for (const Texture& texture : (*after)->textures) {
        const auto earlier = std::ranges::find(before.textures, texture.path, &Texture::path);
        if (!texture.found() && !texture.path.empty() && earlier != before.textures.end() && earlier->found())
            return fail("{}: the image is damaged or cut short", shown(os::path_from_utf8(texture.path)));
    }
    return {};
}

} // namespace

/// It swaps the assets and resolves again. The document and its history are not touched.
Result<> reload_files(Task& task, const Files& changed) {
    SessionState& state = task.state();
    std::vector<ModelFile> stale = state.assets.model_files();
    if (!changed.empty())
        std::erase_if(stale,
                      [&](const ModelFile& file) { return !is_made_from(file, *state.assets.find(file), changed); });
    if (Result<> arrived = task.fetch(stale); !arrived)
        return arrived;

    const std::vector<ModelFile> in_use = models_needed(task.document());
    std::vector<ModelFile> usable;
    for (const ModelFile& file : stale) {
        const Result<SharedModel>& before = *state.assets.find(file);
        Result<> whole = before ? check_whole(**before, task.fetched(file)) : Result<>();
        if (whole)
            usable.push_back(file);
        else if (std::ranges::count(in_use, file) > 0)
            return whole;
    }

    const Instance before = task.instance();
    for (const ModelFile& file : usable)
        state.assets.put(file, task.fetched(file));
    state.assets.read_again();
    state.resolve_again();
    task.record_as({});
    task.outcome().reloaded = true;

    const Instance& after = task.instance();
    for (const Warning& warning : after.library->warnings) { // a bad line is why its clip is gone
        if (warning.code == bad_takes_line)
            task.warn(after.library->sources.takes.path, "in " + warning.message);
    }
    if (usable.empty() && before.library->sources == after.library->sources)
        return {}; // as after our own save of the takes.def
    const fs::path& path = usable.empty() ? after.library->sources.takes.path : usable[0].path;
    task.outcome().status = std::format("Reloaded {}", shown(path.filename()));
    task.outcome().reload_report = before.id == after.id ? diff(before, after) : std::vector<Difference>();
    return {};
}

Result<> locate_file(Task& task, const fs::path& missing, const OptionalFile& found) {
    const Result<fs::path> path = task.file_or_ask(found, where_is(missing, task.state().main_file()));
    if (!path)
        return fail(path.error());
    const fs::path from = full_path(missing);
    bool any_moved = false;
    const auto follow_move = [&](fs::path& file) {
        const fs::path moved = relocated(file, from, *path);
        any_moved |= std::exchange(file, moved) != moved;
    };
    if (is_missing(from))
        visit_references(task.work(), {.file = follow_move});
    if (!any_moved)
        return fail("{}: the scene misses no such file, or {} is not there either", shown(missing), shown(*path));
    task.outcome().status = std::format("Found {}", shown(path->filename()));
    return {};
}

} // namespace rigscope::operations
