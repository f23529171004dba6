#pragma once

#include <string>
#include <string_view>

namespace rigscope {

/// Characters outside the alphabet, such as padding and line ends, are skipped.
std::string decode_base64(std::string_view text);

} // namespace rigscope
