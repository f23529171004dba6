#pragma once

#include "import/blocks/block.h"

namespace rigscope::blocks {

/// The text after a file's header, in any encoding, as the children of one block. Commas and semicolons count as
/// blanks, and template declarations are left out. Throws ReadError.
Block parse_text(std::string_view bytes);

} // namespace rigscope::blocks
