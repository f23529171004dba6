#pragma once

#include "import/draft.h"

#include <string_view>

namespace rigscope::assimp {

/// An OBJ or MTL file with one statement a line, without blanks around it or comments after its numbers. New objects
/// are written as groups, which Assimp reads alike but does not look for among all that came before.
std::string plain_obj(std::string_view text);

/// Takes the marks that `plain_obj` has put on some names off them again.
void unmark_obj_names(Draft& draft);

} // namespace rigscope::assimp
