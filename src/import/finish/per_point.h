#pragma once

#include "model/mesh.h"

#include <numeric>

namespace rigscope {

/// A counting sort. `for_each(add)` must call `add(point, item)` for every item; it is run twice.
template <typename Item, typename ForEach>
PerPoint<Item> group_by_point(size_t point_count, const ForEach& for_each) {
    PerPoint<Item> grouped;
    grouped.starts.assign(point_count + 1, 0);
    for_each([&](uint32_t point, const Item&) { ++grouped.starts[point + 1]; });
    std::partial_sum(grouped.starts.begin(), grouped.starts.end(), grouped.starts.begin());
    if (grouped.starts.back() == 0)
        return {};
    grouped.items.resize(grouped.starts.back());
    std::vector<uint32_t> next = grouped.starts;
    for_each([&](uint32_t point, const Item& item) { grouped.items[next[point]++] = item; });
    return grouped;
}

} // namespace rigscope
