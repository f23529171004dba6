#pragma once

#include "fixes/fix.h"
#include "scene/scene.h"

namespace rigscope {

inline constexpr std::string_view scene_extension = ".rigscope";

bool is_scene_file(const std::filesystem::path& path);

/// The files that one instance is made from.
struct InstanceFiles {
    ModelFile model;
    std::filesystem::path takes;           ///< empty to look beside the model
    std::optional<std::string> takes_text; ///< edits that the takes.def does not hold yet
    std::vector<BorrowedFile> borrowed;    ///< without their models
    std::optional<std::string> takes_base; ///< what the takes.def held when those edits were made
    BodyFit body;
    std::vector<std::string> mirrored; ///< see ClipSources
    std::vector<Fix> fixes;            ///< in the order that they are applied
    std::vector<std::string> made;     ///< see ClipSources

    bool operator==(const InstanceFiles&) const = default;
};

InstanceFiles files_of(const Instance& instance);

/// A file that is borrowed from now on. Those of scenes from before retargeting keep `RetargetMode::Off`.
BorrowedFile newly_borrowed(const std::filesystem::path& path);

/// Appends those that are not listed yet: its model, and the files that it borrows from.
void add_models_needed(const InstanceFiles& files, std::vector<ModelFile>& needed);

/// What the command line may add to every model that it opens.
struct OpenOptions {
    ImportOptions import;
    std::filesystem::path takes;
    std::vector<std::filesystem::path> animations;
    std::optional<RetargetMode> retarget;
};

void add_options(const OpenOptions& options, InstanceFiles& files);

bool is_missing(const std::filesystem::path& path);
/// Where a missing file is now, if it has made the same move as `from`, or is that file. Otherwise the path itself.
std::filesystem::path relocated(const std::filesystem::path& path, const std::filesystem::path& from,
                                const std::filesystem::path& to);

} // namespace rigscope
