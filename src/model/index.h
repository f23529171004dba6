#pragma once

#include <cstddef>
#include <iterator>

namespace rigscope {

template <typename Items>
bool is_index_of(std::ptrdiff_t index, const Items& items) {
    return index >= 0 && index < std::ssize(items);
}

/// Whether a std::map that goes by index has no entry outside the items. It looks only at the first and the last.
template <typename Map, typename Items>
bool has_only_indices_of(const Map& by_index, const Items& items) {
    return by_index.empty() || (by_index.begin()->first >= 0 && by_index.rbegin()->first < std::ssize(items));
}

} // namespace rigscope
