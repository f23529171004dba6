#pragma once

#include "document/draft.h"

namespace rigscope {

/// The newest version that this program reads. It writes the oldest that can hold the scene.
inline constexpr int scene_format_version = 2;

/// Paths in the text are relative to the folder of `path`, which errors name.
Result<SceneDraft> parse_scene(std::string_view bytes, const std::filesystem::path& path);
Result<SceneDraft> read_scene_file(const std::filesystem::path& path);

/// Paths are relative to `folder`, or absolute if it is empty. The scene must have an instance.
std::string scene_text(const Scene& scene, const std::filesystem::path& folder);
/// After a failure, what the file held before is still whole.
Result<> write_scene_file(const Scene& scene, const std::filesystem::path& path);

} // namespace rigscope
