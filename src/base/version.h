#pragma once

#include <string_view>

namespace rigscope {

std::string_view version();

} // namespace rigscope
