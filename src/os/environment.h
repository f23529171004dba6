#pragma once

#include <optional>
#include <string>

namespace rigscope::os {

/// Nothing if the variable is not set.
std::optional<std::string> environment_variable(const char* name);

/// Sets the variable unless it is set. No other thread may be reading the environment.
void set_environment_default(const char* name, const char* value);

} // namespace rigscope::os
