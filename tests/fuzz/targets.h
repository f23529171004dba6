#pragma once

#include <string_view>

namespace rigscope::fuzz {

/// Feeds bytes to one of our parsers, and uses what comes out. It may refuse them, but nothing else may go wrong.
/// scripts/fuzz.sh lists the names; any other throws.
void run_target(std::string_view name, std::string_view bytes);

} // namespace rigscope::fuzz
