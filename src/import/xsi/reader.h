#pragma once

#include "import/draft.h"

namespace rigscope::xsi {

/// Whether these first bytes of a file, without a byte-order mark, are dotXSI.
bool recognizes(std::string_view start);

/// Reads text dotXSI 0101 to 0600. Throws ReadError.
Draft read(std::string_view bytes);

} // namespace rigscope::xsi
