#pragma once

#include "import/draft.h"

#include <string_view>

namespace rigscope::fbx {

/// Whether these first bytes of a file, without a byte-order mark, are FBX of any version.
bool recognizes(std::string_view start);

/// Whether Assimp could try this file: it refuses versions before 7.
bool is_version_7(std::string_view start);

/// Reads FBX 6000 to 7700. Throws ReadError.
Draft read(std::string_view bytes);

} // namespace rigscope::fbx
