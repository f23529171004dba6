#pragma once

#include "model/model.h"

namespace rigscope {

/// For each bone, whether a mesh follows it. Without meshes the bones are all there is to see.
std::vector<bool> bones_that_show(const Model& model);

} // namespace rigscope
