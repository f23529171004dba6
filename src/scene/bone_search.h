#pragma once

#include "scene/instance.h"

namespace rigscope {

/// The bones that a search field finds, rising: by the words of their names, their side, or their index.
std::vector<int> search_bones(const Instance& instance, std::string_view typed);

} // namespace rigscope
