#pragma once

#include "document/instance_files.h"
#include "errors/result.h"

// Opening a Scene in three steps, for a game that loads the models itself: read a draft, load the models that it lists,
// build the scene. These are released wrappers; document/opening.h is what they wrap.
namespace rigscope {

struct SceneDraft {
    std::vector<InstanceFiles> instances;
    std::string json;           ///< all else that a scene file holds; empty for bare models
    SharedTerrain terrain;      ///< used again if the settings are its own
    std::filesystem::path path; ///< of the scene file, if it came from one
};

/// One scene file, or any number of models.
Result<SceneDraft> read_draft(std::span<const std::filesystem::path> paths, const OpenOptions& options = {});
SceneDraft draft_of(const Scene& scene);

/// Each once.
std::vector<ModelFile> models_needed(const SceneDraft& draft);
/// The first model, animation or takes.def that is not where the draft says.
std::optional<std::filesystem::path> first_missing_file(const SceneDraft& draft);
/// Follows a file to its new place. Other missing files that have made the same move follow too.
void relocate(SceneDraft& draft, const std::filesystem::path& from, const std::filesystem::path& to);

using LoadedModels = std::vector<std::pair<ModelFile, SharedModel>>;
LoadedModels models_of(const Scene& scene);

struct BuiltScene {
    Scene scene;
    std::vector<std::string> notes; ///< what lost its bone or clip, and members that mean nothing
};

/// Of models with equal files, the first is used.
Result<BuiltScene> build_scene(const SceneDraft& draft, const LoadedModels& models);

} // namespace rigscope
