#pragma once

#include "model/model.h"

#include <span>

// What the fixes share.
namespace rigscope {

/// Measures again what follows from the vertices and the rest pose.
void refresh_bounds(Model& model);

/// Rewrites each reference to a bone by `places`, which has each bone's new index, or `none` for one that is left out.
/// Those that stay must keep their order, and hold every mesh and joint.
void renumber_bones(Model& model, std::span<const int> places);

/// Fills in each bone's `subtree_end` from the parents.
void close_subtrees(Skeleton& bones);

/// The new index of each item, or `none`, when only those that stay are kept.
std::vector<int> places_of_staying(const std::vector<bool>& stays);

template <typename Item>
void keep_only(std::vector<Item>& items, const std::vector<bool>& stays) {
    std::vector<Item> kept;
    for (size_t i = 0; i < items.size(); ++i) {
        if (stays[i])
            kept.push_back(std::move(items[i]));
    }
    items = std::move(kept);
}

} // namespace rigscope
