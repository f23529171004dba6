#pragma once

#include "import/draft.h"
#include "import/import.h"

namespace rigscope::x {

/// Repairs a .X file of any encoding, and has Assimp read the result. Throws ReadError.
Draft read(std::string_view bytes, const ImportOptions& options);

} // namespace rigscope::x
