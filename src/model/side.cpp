#include "model/side.h"

#include "base/text.h"
#include "base/words.h"

#include <algorithm>
#include <unordered_set>

namespace rigscope {
namespace {

BodySide side_in_full(std::string_view word) {
    if (word.starts_with("left") || word.starts_with("左"))
        return BodySide::Left;
    return word.starts_with("right") || word.starts_with("右") ? BodySide::Right : BodySide::Middle;
}

/// With f, b and r for a vehicle's or an animal's front, back and rear.
BodySide side_in_short(std::string_view word) {
    constexpr std::array lefts{"l", "lt", "lft", "lf", "lb", "fl", "bl", "rl"};
    constexpr std::array rights{"r", "rt", "rgt", "rf", "rb", "fr", "br", "rr"};
    if (std::ranges::count(lefts, word) > 0)
        return BodySide::Left;
    return std::ranges::count(rights, word) > 0 ? BodySide::Right : BodySide::Middle;
}

std::string_view without_namespace(std::string_view name) {
    const size_t end = name.find_last_of(":|");
    return end == std::string_view::npos ? name : name.substr(end + 1);
}

} // namespace

BodySide side_of_name(std::string_view name) {
    name = without_namespace(name);
    const std::vector<std::string> words = words_of_name(name);
    for (const std::string& word : words) {
        if (const BodySide side = side_in_full(word); side != BodySide::Middle)
            return side;
    }
    // L5 is a vertebra, and R2 a robot.
    const size_t first = name.size() > 1 && name[1] >= '0' && name[1] <= '9' ? 1 : 0;
    // The last one counts, since the r of wheel_r_l is the rear.
    for (size_t i = words.size(); i > first; --i) {
        if (const BodySide side = side_in_short(words[i - 1]); side != BodySide::Middle)
            return side;
    }
    return BodySide::Middle;
}

std::vector<BodySide> sides_of(const Skeleton& bones) {
    std::vector<std::string> names;
    for (const Bone& bone : bones)
        names.push_back(to_lower(without_namespace(bone.name)));
    const std::unordered_set<std::string> known(names.begin(), names.end());
    std::vector<BodySide> sides;
    for (size_t i = 0; i < bones.size(); ++i) {
        const auto has_twin = [&](char own, char other) {
            return names[i].starts_with(own) && known.contains(other + names[i].substr(1));
        };
        const BodySide stated = side_of_name(bones[i].name);
        sides.push_back(stated != BodySide::Middle ? stated
                        : has_twin('l', 'r')       ? BodySide::Left
                        : has_twin('r', 'l')       ? BodySide::Right
                                                   : BodySide::Middle);
    }
    return sides;
}

std::string_view word_for(BodySide side) {
    return std::array{"", "left", "right"}.at(static_cast<size_t>(side));
}

} // namespace rigscope
