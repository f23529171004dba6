#pragma once

#include "import/blocks/block.h"

namespace rigscope::x {

/// Whether these first bytes of a file, without a byte-order mark, are DirectX .X.
bool recognizes(std::string_view start);

/// Text, binary, or either one compressed. Throws ReadError.
blocks::Block parse(std::string_view bytes);

/// The tokens after a binary file's header. Throws ReadError.
blocks::Block parse_binary(std::string_view tokens, bool doubles);

inline constexpr size_t header_size = 16;

} // namespace rigscope::x
