// The first release's way of opening and saving, as wrappers around the document.

#include "base/encoding.h"
#include "base/files.h"
#include "document/autosave.h"
#include "document/draft.h"
#include "document/open.h"
#include "document/opening.h"
#include "document/resolve.h"
#include "document/scene_file.h"
#include "document/work_file.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

SceneDraft draft_from(const Opening& opening) {
    SceneDraft draft{.path = opening.scene_path};
    for (const Shared<InstanceEntry>& entry : opening.work.document.instances)
        draft.instances.push_back(entry->files);
    if (!opening.scene_bytes.empty())
        draft.json = decode_text_file(opening.scene_bytes);
    return draft;
}

/// A draft's list of files overrules its JSON, since a game may have changed it.
Result<Opening> opening_from(const SceneDraft& draft) {
    Opening bare = begin_opening(draft.instances);
    if (draft.json.empty())
        return bare;
    return begin_opening(draft.json, draft.path).transform([&](Opening opening) {
        std::vector<Shared<InstanceEntry>>& instances = opening.work.document.instances;
        for (size_t i = 0; i < draft.instances.size(); ++i) {
            if (i < instances.size())
                instances[i].edit().files = draft.instances[i];
            else
                instances.push_back(bare.work.document.instances[i]);
        }
        return opening;
    });
}

} // namespace

Result<SceneDraft> read_draft(std::span<const fs::path> paths, const OpenOptions& options) {
    return begin_opening(paths).transform([&](Opening opening) {
        add_options(options, opening.work.document);
        return draft_from(opening);
    });
}

Result<SceneDraft> parse_scene(std::string_view bytes, const fs::path& path) {
    return begin_opening(std::string(bytes), path).transform(draft_from);
}

Result<SceneDraft> read_scene_file(const fs::path& path) {
    return read_file(path).and_then([&](const std::string& bytes) { return parse_scene(bytes, path); });
}

SceneDraft draft_of(const Scene& scene) {
    SceneDraft draft{.json = scene_text(scene, ""), .terrain = scene.terrain};
    std::ranges::transform(scene.instances, std::back_inserter(draft.instances), files_of);
    return draft;
}

std::vector<ModelFile> models_needed(const SceneDraft& draft) {
    return models_needed(begin_opening(draft.instances).work.document);
}

std::optional<fs::path> first_missing_file(const SceneDraft& draft) {
    for (const InstanceFiles& files : draft.instances) {
        if (std::optional<fs::path> missing = first_missing_file(files))
            return missing;
    }
    return std::nullopt;
}

void relocate(SceneDraft& draft, const fs::path& from, const fs::path& to) {
    for (InstanceFiles& files : draft.instances) {
        InstanceEntry entry{.files = files};
        visit_references(entry, {.file = [&](fs::path& path) { path = relocated(path, from, to); }});
        files = entry.files;
    }
}

LoadedModels models_of(const Scene& scene) {
    LoadedModels models;
    for (const Instance& instance : scene.instances) {
        if (!models.empty() && models.back().second == instance.model && instance.library->sources.borrowed.empty())
            continue;
        for (const BorrowedFile& file : instance.library->sources.borrowed)
            models.push_back({{file.path, instance.file.options}, file.model});
        models.emplace_back(instance.file, instance.model);
    }
    return models;
}

Result<BuiltScene> build_scene(const SceneDraft& draft, const LoadedModels& models) {
    Result<Opening> opening = opening_from(draft);
    if (!opening)
        return fail(opening.error());
    Assets assets;
    for (const auto& [file, model] : models) {
        if (model && assets.find(file) == nullptr)
            assets.put(file, model);
    }
    finish_opening(*opening, assets);
    if (opening->scene_bytes.empty()) { // a game's bare models play as they did in the first release
        for (Shared<InstanceEntry>& entry : opening->work.document.instances)
            entry.edit().carries_heading = false;
    }

    // The world's axes must be known before the draft's terrain can be offered.
    Document without_terrain = opening->work.document;
    without_terrain.terrain.reset();
    Resolver resolver;
    resolver.resolve(without_terrain, opening->work.view, assets);
    assets.put(draft.terrain, resolver.scene().camera.up);
    resolver.resolve(opening->work.document, opening->work.view, assets);
    if (const std::vector<Error> problems = resolver.problems(); !problems.empty())
        return fail(problems[0]);

    BuiltScene built{resolver.scene(), resolver.notes()};
    built.notes.insert(built.notes.end(), opening->notes.begin(), opening->notes.end());
    return built;
}

Result<Scene> open_scene(const fs::path& path, const OpenOptions& options) {
    const Result<SceneDraft> draft = read_draft({&path, 1}, options);
    if (!draft)
        return fail(draft.error());
    LoadedModels models;
    for (const ModelFile& file : models_needed(*draft)) {
        Result<Model> model = import_model(file.path, file.options);
        if (!model)
            return fail(model.error());
        models.emplace_back(file, std::make_shared<const Model>(std::move(*model)));
    }
    return build_scene(*draft, models).transform([](BuiltScene built) { return std::move(built.scene); });
}

std::string scene_text(const Scene& scene, const fs::path& folder) {
    return work_text(unresolve(scene), folder);
}

Result<> write_scene_file(const Scene& scene, const fs::path& path) {
    return verified_work_text(unresolve(scene), path).and_then([&](const std::string& text) {
        return write_file(path, text);
    });
}

Result<> Autosave::write(const Scene& scene, const fs::path& scene_path) const {
    return write_text(scene_text(scene, ""), scene_path, "");
}

} // namespace rigscope
