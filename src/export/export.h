#pragma once

#include "errors/result.h"
#include "scene/scene.h"

namespace rigscope {

/// What a format could not hold, each as a line for the user.
using ExportWarnings = std::vector<std::string>;

struct GlbOptions {
    bool rest_pose = false; ///< otherwise the nodes stand in the scene's current pose
};

// Each writes atomically, and refuses to write over a file that the scene was made from.

/// In metres with y up. Every clip goes along with the user's edits on it, and a scene with layers, a sequence or
/// drivers gets its timeline as one more clip.
Result<ExportWarnings> export_glb(const Scene& scene, const std::filesystem::path& path,
                                  const GlbOptions& options = {});

/// The visible meshes as they are posed, in the scene's own units and axes. Materials go to a .mtl beside it.
Result<ExportWarnings> export_obj(const Scene& scene, const std::filesystem::path& path);

Result<> write_output(const Scene& scene, const std::filesystem::path& path, std::string_view bytes);
Result<> check_not_an_input(const Scene& scene, const std::filesystem::path& path);

} // namespace rigscope
