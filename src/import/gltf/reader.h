#pragma once

#include "import/draft.h"
#include "import/gltf/file.h"

namespace rigscope::gltf {

/// A .glb by its first bytes, and JSON by them or by its extension.
bool recognizes(std::string_view start, const std::filesystem::path& path);

/// Reads glTF 2.0, VRM and VRM animation; nothing for glTF 1.0. Buffers are found from `path`. Throws ReadError.
std::optional<Draft> read(std::string bytes, const std::filesystem::path& path, const OnMoreInput& on_more_input = {});

} // namespace rigscope::gltf
