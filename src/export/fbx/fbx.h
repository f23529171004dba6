#pragma once

#include "export/writers.h"

namespace rigscope {

/// Binary FBX 7.4, with its textures inside.
Result<Written> write_fbx(const Model& flat, const std::filesystem::path& path);

/// The same, and each texture also as a file beside it, for pipelines that look for textures only by name.
Result<Written> write_fbx_and_textures(const Model& flat, const std::filesystem::path& path);

} // namespace rigscope
