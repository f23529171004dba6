#include "document/moved_bone.h"

#include "base/text.h"
#include "scene/lookup.h"

#include <algorithm>

namespace rigscope {
namespace {

/// How many names two paths share from their ends, and then from their beginnings.
std::pair<ptrdiff_t, ptrdiff_t> likeness(std::string_view a, std::string_view b) {
    const std::vector<std::string_view> x = split(a, "/");
    const std::vector<std::string_view> y = split(b, "/");
    return {std::mismatch(x.rbegin(), x.rend(), y.rbegin(), y.rend()).first - x.rbegin(),
            std::ranges::mismatch(x, y).in1 - x.begin()};
}

std::vector<int> namesakes_of(const Skeleton& bones, std::string_view path) {
    std::vector<int> namesakes;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        if (path.ends_with('/' + bones[bone].name))
            namesakes.push_back(bone);
    }
    return namesakes;
}

std::vector<int> likest(const Skeleton& bones, std::span<const int> candidates, std::string_view path) {
    std::vector<int> best;
    std::pair<ptrdiff_t, ptrdiff_t> best_likeness{0, 0};
    for (const int bone : candidates) {
        const std::pair<ptrdiff_t, ptrdiff_t> own = likeness(bone_path(bones, bone), path);
        if (own > best_likeness)
            best.clear();
        if (own >= best_likeness)
            best.push_back(bone);
        best_likeness = std::max(best_likeness, own);
    }
    return best;
}

/// The names of a path, below its root, that the other path lacks.
std::vector<std::string_view> names_only_in(std::string_view path, std::string_view other) {
    std::vector<std::string_view> names = split(path, "/");
    if (!names.empty())
        names.erase(names.begin());
    for (const std::string_view name : split(other, "/"))
        std::erase(names, name);
    return names;
}

/// As "arm_l" and "arm_r", or "LeftArm" and "RightArm".
bool are_opposite_sides(std::string_view a, std::string_view b) {
    const std::string first = to_lower(a);
    const std::string second = to_lower(b);
    const auto becomes_second = [&](std::string_view from, std::string_view to) {
        for (size_t at = first.find(from); at != std::string::npos; at = first.find(from, at + 1)) {
            if (std::string(first).replace(at, from.size(), to) == second)
                return true;
        }
        return false;
    };
    return becomes_second("l", "r") || becomes_second("r", "l") || becomes_second("left", "right") ||
           becomes_second("right", "left");
}

/// Whether a bone at `now` may as well be on another limb than the one at `before`, as on a renamed one.
bool may_be_another_limb(std::string_view before, std::string_view now) {
    const std::vector<std::string_view> gone = names_only_in(before, now);
    const std::vector<std::string_view> come = names_only_in(now, before);
    if (before.starts_with('/')) // it had namesakes
        return !gone.empty() && !come.empty();
    return std::ranges::find_first_of(gone, come, are_opposite_sides) != gone.end();
}

/// "a/b#2" is the second "a/b", counted from 0 here.
std::pair<std::string_view, size_t> without_twin_number(const Skeleton& bones, std::string_view path) {
    const size_t mark = path.rfind('#');
    const double number = mark == std::string_view::npos ? 0 : parse_number(path.substr(mark + 1)).value_or(0);
    if (number < 2 || number > static_cast<double>(bones.size()) || !namesakes_of(bones, path).empty())
        return {path, 0};
    return {path.substr(0, mark), static_cast<size_t>(number) - 1};
}

} // namespace

int find_moved_bone(const Skeleton& bones, const std::string& path, std::span<const Skeleton> earlier) {
    const auto [plain_path, twin] = without_twin_number(bones, path);
    std::vector<int> candidates = namesakes_of(bones, plain_path);

    // A namesake that once stood beside the bone is another bone: the right hand does not become the left one.
    bool was_seen = false;
    for (const Skeleton& before : earlier) {
        if (bone_with_key(before, path) == none)
            continue;
        was_seen = true;
        std::erase_if(candidates,
                      [&](int bone) { return !bones_matching(before, '/' + bone_path(bones, bone)).empty(); });
    }
    // Without that memory, the only one left of several namesakes may be any of them.
    if (!was_seen && path.starts_with('/') && candidates.size() == 1)
        return none;
    if (!was_seen)
        std::erase_if(candidates, [&](int bone) { return may_be_another_limb(path, bone_path(bones, bone)); });

    const std::vector<int> best = likest(bones, candidates, plain_path);
    const bool are_twins =
        std::ranges::all_of(best, [&](int bone) { return bones[bone].parent == bones[best[0]].parent; });
    return are_twins && twin < best.size() ? best[twin] : none;
}

} // namespace rigscope
