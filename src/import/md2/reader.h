#pragma once

#include "import/draft.h"

#include <string_view>

// Quake II's models. Each frame after the first is a morph, and each run of frames with one name is a clip.
namespace rigscope::md2 {

bool recognizes(std::string_view start);

/// Throws ReadError.
Draft read(std::string_view bytes);

} // namespace rigscope::md2
