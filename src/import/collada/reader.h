#pragma once

#include "import/draft.h"

#include <filesystem>
#include <string_view>

namespace rigscope::collada {

/// Not the zipped .zae.
bool recognizes(std::string_view start, const std::filesystem::path& path);

/// Throws ReadError.
Draft read(std::string_view text);

} // namespace rigscope::collada
