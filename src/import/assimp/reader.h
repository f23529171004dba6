#pragma once

#include "import/draft.h"
#include "import/import.h"

namespace rigscope::assimp {

/// Reads any format that Assimp knows. Throws ReadError.
Draft read(const std::filesystem::path& path);
/// The same for a file in memory that refers to no other. The extension has no dot.
Draft read_memory(std::string_view bytes, const char* extension);

std::vector<std::string> extensions();

} // namespace rigscope::assimp
