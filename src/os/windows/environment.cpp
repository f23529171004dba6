#include "os/environment.h"

#include "os/windows/system.h"

#include <cstdlib>

namespace rigscope::os {

std::optional<std::string> environment_variable(const char* name) {
    const wchar_t* const value = _wgetenv(to_wide(name).c_str());
    if (value == nullptr)
        return std::nullopt;
    return from_wide(value);
}

void set_environment_default(const char* name, const char* value) {
    if (!environment_variable(name))
        _wputenv_s(to_wide(name).c_str(), to_wide(value).c_str());
}

} // namespace rigscope::os
