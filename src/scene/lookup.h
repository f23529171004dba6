#pragma once

#include "clips/library.h"
#include "errors/result.h"

#include <string_view>

namespace rigscope {

/// A bone by its name, the end of its path ("parent/name") or its index ("#9").
/// The error names the nearest bones or, if several match, their paths.
Result<int> find_bone(const Skeleton& bones, std::string_view name);

/// The first clip with this name, or else with it in another letter case. The error names the nearest clips.
Result<int> find_clip(const ClipLibrary& library, std::string_view name);

std::vector<std::string> clip_names(const ClipLibrary& library);
std::vector<std::string> morph_names(const Model& model);

// Keys tell what is what across a reload or a save: a name or a bone's path, with "#2" after the second of equals.
// Looking one up gives `none` if it is gone.
std::string key_of_bone(const Skeleton& bones, int bone);
int bone_with_key(const Skeleton& bones, const std::string& key);
std::string key_of_index(std::span<const std::string> names, int index);
int index_with_key(std::span<const std::string> names, const std::string& key);

} // namespace rigscope
