#pragma once

#include "document/assets.h"
#include "document/document.h"

// Opening has three steps, whoever does it: `begin_opening`, putting the `models_needed` into some Assets, and
// `finish_opening`. Then the work can be resolved.
namespace rigscope {

struct Opening {
    Work work;
    std::vector<std::string> notes;

    // These are empty for bare models.
    std::filesystem::path scene_path;
    std::string scene_bytes;
};

/// One scene file, or any number of models.
Result<Opening> begin_opening(std::span<const std::filesystem::path> paths);
/// A scene file that has been read already.
Result<Opening> begin_opening(std::string bytes, const std::filesystem::path& path);
Opening begin_opening(std::span<const InstanceFiles> models);

/// To every instance.
void add_options(const OpenOptions& options, Document& document);

/// Stands bare models side by side, and anchors a scene's references.
void finish_opening(Opening& opening, Assets& assets);

/// The first model, animation or takes.def that is not where the files say.
std::optional<std::filesystem::path> first_missing_file(const InstanceFiles& files);

/// An entry for a model that has just been added to the scene, with the name, the place and the keys that it got there.
/// It is new work, and so carries the heading.
InstanceEntry entry_for_new(const Instance& instance, InstanceId id, const InstanceFiles& files);
/// The axes and units that the scene has now, so that they no longer depend on its first model.
World world_of(const Scene& scene);

} // namespace rigscope
