#pragma once

#include "import/draft.h"
#include "import/import.h"

#include <filesystem>
#include <string_view>

namespace rigscope::smd {

bool recognizes(std::string_view start, const std::filesystem::path& path);

/// Further clips come from the files that NAME_animation.txt lists, if it lies beside the model. Throws ReadError.
Draft read(std::string_view text, const std::filesystem::path& path, const ImportOptions& options = {},
           const ImportObserver& observer = {});

} // namespace rigscope::smd
