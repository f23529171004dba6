#pragma once

#include "scene/instance.h"

namespace rigscope {

/// The text of a .X file. `bones` are paths, depth first, and each stands one unit above its parent. The first holds a
/// triangle. Each clip lasts 30 frames, or one second, and moves the last bone four units along x.
std::string rig_text(const std::vector<std::string>& bones, const std::vector<std::string>& clips = {});

/// body, with arm_l/hand and arm_r/hand below it, and then neck/head.
std::vector<std::string> doll_bones();
/// Those, with the clips Walk and Wave.
std::string doll_text();

/// Imports equal bytes only once. For models without textures, since those lie in other files.
Result<SharedModel> cached_import(const ModelFile& file);
/// The model of `rig_text`.
SharedModel rig_model(const std::vector<std::string>& bones, const std::vector<std::string>& clips = {});

} // namespace rigscope
