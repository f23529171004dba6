#include "scene/bone_search.h"

#include "base/text.h"
#include "base/words.h"

namespace rigscope {

std::vector<int> search_bones(const Instance& instance, std::string_view typed) {
    const Skeleton& bones = instance.model->bones;
    const RigSummary& rig = instance.library->rig;
    const WordSearch search(typed);
    // The hidden prefix counts only once it is typed in full, or "rig" would find all of a Mixamo rig.
    const bool has_prefix = !rig.name_prefix.empty() && contains_ignoring_case(typed, rig.name_prefix);
    std::vector<int> found;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        if (search.matches(has_prefix ? bones[bone].name : short_name(bones[bone], rig), word_for(rig.sides[bone])) ||
            std::to_string(bone) == trim(typed))
            found.push_back(bone);
    }
    return found;
}

} // namespace rigscope
