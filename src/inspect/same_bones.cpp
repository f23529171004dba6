#include "inspect/same_bones.h"

#include <map>
#include <string_view>

namespace rigscope {

std::vector<int> same_bones(const Skeleton& from, const Skeleton& to) {
    std::vector<int> twins(from.size(), none);
    std::vector<bool> paired(to.size(), false);
    for (const bool by_parent : {true, false}) {
        std::multimap<std::pair<int, std::string_view>, int> free_bones;
        for (int bone = 0; bone < std::ssize(to); ++bone) {
            if (!paired[bone])
                free_bones.insert({{by_parent ? to[bone].parent : none, to[bone].name}, bone});
        }
        for (size_t bone = 0; bone < from.size(); ++bone) {
            const int parent = from[bone].parent;
            const std::pair<int, std::string_view> id(by_parent && parent != none ? twins[parent] : none,
                                                      from[bone].name);
            if (const auto found = free_bones.lower_bound(id);
                twins[bone] == none && found != free_bones.end() && found->first == id) {
                twins[bone] = free_bones.extract(found).mapped();
                paired[twins[bone]] = true;
            }
        }
    }
    return twins;
}

} // namespace rigscope
