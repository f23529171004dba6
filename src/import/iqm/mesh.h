#pragma once

#include "import/draft.h"
#include "import/iqm/file.h"
#include "import/textures/finder.h"

namespace rigscope::iqm {

/// Joins the file's meshes into one, with a material slot for each, on a new bone of this name. The draft's bones are
/// the file's joints.
void add_mesh(const File& file, std::string bone_name, TextureFinder& finder, Draft& draft);

} // namespace rigscope::iqm
