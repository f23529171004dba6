#pragma once

#include "import/blocks/block.h"
#include "model/model.h"

namespace rigscope::x {

/// A repaired tree as text with every separator where Assimp expects it. Counts are checked on the way, and names
/// are escaped. What does not fit its mesh is dropped with a warning. Throws ReadError.
std::string clean_text(const blocks::Block& file, std::vector<Warning>& warnings);

/// A name that differs from every other, until it is restored.
std::string made_unique(const std::string& name, size_t number);
/// Undoes the escapes of the names in any text.
std::string unescaped(std::string_view text);
/// Undoes made_unique too.
std::string restored(std::string_view text);

} // namespace rigscope::x
