#pragma once

#include "errors/result.h"

namespace rigscope::os {

// The system's own words, in lower case so that they can end a sentence.

/// For a value of `errno`.
Error system_error(int number);
std::string signal_name(int number);

} // namespace rigscope::os
