#pragma once

#include "import/draft.h"

#include <string_view>

namespace rigscope::assimp {

/// Adds what Assimp leaves out of a PMX file to its draft: the vertex morphs, the groups of them, and the places of the
/// root bones. It warns of the rest. Assimp's one mesh has a point for each corner. Throws ReadError.
void complete_pmx(std::string_view bytes, Draft& draft);

} // namespace rigscope::assimp
