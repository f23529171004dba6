#pragma once

#include "import/draft.h"
#include "import/import.h"

namespace rigscope {

/// Checks, repairs and freezes what a reader drafted. Throws ReadError if nothing usable is left.
Model finish(Draft draft, const std::filesystem::path& path, const ImportOptions& options,
             const ImportObserver& observer, const Deferral& deferral = {});

} // namespace rigscope
