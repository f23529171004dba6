#pragma once

#include "import/fbx/document.h"
#include "model/skeleton.h"

namespace rigscope::fbx {

/// The properties that the file flags as the user's, but for those that it also hides.
std::vector<UserProperty> user_properties_of(const Tree& tree, const Object& node);

} // namespace rigscope::fbx
