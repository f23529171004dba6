#pragma once

#include "document/draft.h"

namespace rigscope {

/// Opens a model or a scene file in one call, for programs that use Rigscope as a library. It imports in this
/// process, which a damaged file can make Assimp abort.
Result<Scene> open_scene(const std::filesystem::path& path, const OpenOptions& options = {});

} // namespace rigscope
