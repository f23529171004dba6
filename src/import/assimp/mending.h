#pragma once

#include "import/assimp/conversion.h"

#include <string_view>

// These know a format by `reader`: the first extension, without a dot, of the one of Assimp's readers that read it.
namespace rigscope::assimp {

/// Puts right what Assimp is known to get wrong in a converted scene. Throws ReadError.
void mend(Conversion& conversion, std::string_view reader, std::string_view bytes);

/// Gives a `not-read` warning for each part of the file that Assimp drops or cannot be trusted with.
void warn_of_unread(Draft& draft, std::string_view reader, std::string_view bytes);

} // namespace rigscope::assimp
