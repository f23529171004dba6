#include "base/version.h"

#include "version_text.h"

namespace rigscope {

std::string_view version() {
    return RIGSCOPE_VERSION;
}

} // namespace rigscope
