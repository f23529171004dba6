#pragma once

#include "import/draft.h"
#include "import/import.h"

#include <filesystem>
#include <string_view>

namespace rigscope::md5 {

/// Meshes and animations, but not cameras.
bool recognizes(std::string_view start, const std::filesystem::path& path);

/// A mesh takes its clip from the .md5anim of the same name, if one lies beside it. Throws ReadError.
Draft read(std::string_view text, const std::filesystem::path& path, const ImportOptions& options = {},
           const ImportObserver& observer = {});

} // namespace rigscope::md5
