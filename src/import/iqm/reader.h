#pragma once

#include "import/draft.h"
#include "import/import.h"

#include <filesystem>
#include <string_view>

namespace rigscope::iqm {

bool recognizes(std::string_view start, const std::filesystem::path& path);

/// Throws ReadError.
Draft read(std::string_view bytes, const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace rigscope::iqm
