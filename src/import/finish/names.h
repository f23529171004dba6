#pragma once

#include "import/draft.h"

namespace rigscope {

/// Turns all of the draft's text into UTF-8, in one encoding for the whole file, and names what has no name.
void finish_names(Draft& draft, const std::string& file_stem);

} // namespace rigscope
