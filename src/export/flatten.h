#pragma once

#include "export/export.h"

#include <optional>

namespace rigscope {

struct FlattenOptions {
    std::optional<UpAxis> up;              ///< otherwise the scene's own
    std::optional<double> meters_per_unit; ///< likewise
    bool rest_pose = false;                ///< otherwise the current pose is the rest pose, and edits are in each clip
    std::vector<std::string> only_clips;   ///< by name or label; empty for all
    bool without_meshes = false;
    std::optional<bool> in_place; ///< otherwise as each instance plays
    bool still = false;           ///< for a format that holds only posed vertices: no clips, and bones keep their shear
};

struct Flattened {
    Model model;
    ExportWarnings warnings;
};

/// The name of the clip that holds a scene's timeline.
inline constexpr const char* timeline_clip_name = "Baked";

/// The scene as one valid model, which is all that a writer sees.
///
/// Each bone is a plain translation, rotation and scale, and inherits by the plain product. An attached instance hangs
/// under its bone. Hidden meshes are left out. A clip keeps its frame rate and numbers, and has one track at least;
/// each track runs from its beginning to its end. Copies share the meshes that do not deform.
Result<Flattened> flatten(const Scene& scene, const FlattenOptions& options = {});

/// Those of the clips that it would have with all of them chosen.
std::vector<std::string> flattened_clip_names(const Scene& scene);

/// Adds a warning, unless it is there already.
void warn_once(ExportWarnings& warnings, const std::string& message);

} // namespace rigscope
