#pragma once

#include "scene/instance.h"

// Controls that choose among an instance's bones. Each returns whether the choice changed.
namespace rigscope::ui {

/// `nothing` is what to call `none`; null does not offer it.
bool index_combo(const std::string& id, size_t count, const std::function<std::string(int)>& text_of, int& index,
                 const char* nothing, float width);
bool bone_combo(const std::string& id, const Skeleton& bones, int& bone, const char* nothing, float width);

/// The skeleton with a tick for each bone, and a button for each subtree.
bool bone_ticks(const std::string& id, const Skeleton& bones, std::set<int>& ticked, const glm::vec2& size);

} // namespace rigscope::ui
