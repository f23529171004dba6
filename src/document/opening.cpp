#include "document/opening.h"

#include "base/files.h"
#include "document/resolve.h"
#include "document/work_file.h"

#include <algorithm>

namespace rigscope {

namespace fs = std::filesystem;

Result<Opening> begin_opening(std::span<const fs::path> paths) {
    std::vector<InstanceFiles> models;
    for (const fs::path& path : paths) {
        if (!is_scene_file(path))
            models.push_back({{full_path(path)}});
        else if (paths.size() > 1)
            return fail("{}: a scene cannot be opened together with other files", shown(path));
        else
            return read_file(path).and_then([&](std::string bytes) { return begin_opening(std::move(bytes), path); });
    }
    return begin_opening(models);
}

Result<Opening> begin_opening(std::string bytes, const fs::path& path) {
    Result<ParsedWork> parsed = parse_work(bytes, path);
    if (!parsed)
        return fail(parsed.error());
    return Opening{.work = std::move(parsed->work),
                   .notes = std::move(parsed->notes),
                   .scene_path = full_path(path),
                   .scene_bytes = std::move(bytes)};
}

Opening begin_opening(std::span<const InstanceFiles> models) {
    Opening opening;
    for (int i = 0; i < std::ssize(models); ++i)
        opening.work.document.instances.emplace_back(InstanceEntry{.id = {i}, .files = models[i]});
    return opening;
}

void add_options(const OpenOptions& options, Document& document) {
    for (Shared<InstanceEntry>& entry : document.instances)
        add_options(options, entry.edit().files);
}

void finish_opening(Opening& opening, Assets& assets) {
    const SharedPrototype first = assets.prototype(opening.work.document.instances[0]->files);
    if (first->instance && !opening.work.view.camera_is_set)
        opening.work.view.camera.yaw_degrees = Camera{}.yaw_degrees + front_yaw_degrees(*first->instance->model);
    if (!opening.scene_bytes.empty())
        return anchor_references(opening.work, assets);
    Scene scene;
    for (Shared<InstanceEntry>& entry : opening.work.document.instances) {
        if (const SharedPrototype prototype = assets.prototype(entry->files); prototype->instance)
            entry = entry_for_new(add_instance(scene, *prototype->instance), entry->id, entry->files);
    }
    if (scene.instances.size() > 1)
        opening.work.document.world = world_of(scene);
}

std::optional<fs::path> first_missing_file(const InstanceFiles& files) {
    std::vector<fs::path> paths{files.model.path};
    if (!files.takes.empty() && !files.takes_text)
        paths.push_back(files.takes);
    for (const BorrowedFile& file : files.borrowed)
        paths.push_back(file.path);
    const auto missing = std::ranges::find_if(paths, is_missing);
    return missing == paths.end() ? std::nullopt : std::optional(*missing);
}

InstanceEntry entry_for_new(const Instance& instance, InstanceId id, const InstanceFiles& files) {
    InstanceEntry entry = *unresolve({.instances = {instance}}).document.instances[0];
    entry.id = id;
    entry.files = files;
    entry.carries_heading = true;
    return entry;
}

World world_of(const Scene& scene) {
    return {scene.camera.up, std::clamp(meters_per_unit(scene), 1e-12, 1e12)};
}

} // namespace rigscope
