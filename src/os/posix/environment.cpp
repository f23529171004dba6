#include "os/environment.h"

#include <cstdlib>

namespace rigscope::os {

std::optional<std::string> environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    if (value == nullptr)
        return std::nullopt;
    return value;
}

void set_environment_default(const char* name, const char* value) {
    setenv(name, value, 0);
}

} // namespace rigscope::os
