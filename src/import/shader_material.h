#pragma once

#include "import/draft.h"
#include "import/textures/finder.h"

#include <string>

namespace rigscope {

/// Adds the material for a game's shader, of which a model gives only the name. Its colour map is the image of that
/// name, with or without an extension. The maps that id's engines name after it (_d, _local, _s) are used if they
/// exist, and are never missed.
int add_shader_material(const std::string& shader, TextureFinder& finder, Draft& draft);

} // namespace rigscope
