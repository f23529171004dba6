#include "scene/lookup.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

std::string quoted_list(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names)
        list += std::format("{}'{}'", list.empty() ? "" : ", ", printable(name));
    return list;
}

std::string numbered_key(const std::string& name, ptrdiff_t equals_before) {
    return equals_before == 0 ? name : std::format("{}#{}", name, equals_before + 1);
}

/// `find_all` lists the items of one name.
template <typename FindAll>
int find_key(const std::string& key, const FindAll& find_all) {
    if (const std::vector<int> found = find_all(key); !found.empty())
        return found[0];
    const size_t mark = key.rfind('#');
    const double number = mark == std::string::npos ? 0 : parse_number(key.substr(mark + 1)).value_or(0);
    const std::vector<int> equals = number >= 2 ? find_all(key.substr(0, mark)) : std::vector<int>();
    return number >= 2 && number <= static_cast<double>(equals.size()) ? equals[static_cast<size_t>(number) - 1] : none;
}

} // namespace

Result<int> find_bone(const Skeleton& bones, std::string_view name) {
    std::vector<int> matches = bones_matching(bones, name);
    if (matches.size() == 1)
        return matches[0];
    if (matches.empty()) {
        const double index = name.starts_with('#') ? parse_number(name.substr(1)).value_or(-1) : -1;
        if (index >= 0 && index < static_cast<double>(bones.size()) && index == std::floor(index))
            return static_cast<int>(index);
        std::vector<std::string> names(bones.size());
        std::ranges::transform(bones, names.begin(), &Bone::name);
        return fail("no bone is named '{}'; the nearest: {}", printable(name),
                    quoted_list(nearest_names(name, names, 3)));
    }
    const size_t count = matches.size();
    matches.resize(std::min<size_t>(count, 4));
    std::string choices;
    for (const int bone : matches)
        choices += std::format("{}'{}' (#{})", choices.empty() ? "" : ", ", printable(bone_path(bones, bone)), bone);
    return fail("{} bones are named '{}'; give a path or an index: {}", count, printable(name), choices);
}

Result<int> find_clip(const ClipLibrary& library, std::string_view name) {
    const std::vector<std::string> names = clip_names(library);
    auto found = std::ranges::find(names, name);
    if (found == names.end())
        found = std::ranges::find(names, to_lower(name), to_lower);
    if (found != names.end())
        return static_cast<int>(found - names.begin());
    const auto labelled = std::ranges::find_if(
        library.clips, [&](const ListedClip& listed) { return equal_ignoring_case(listed.label, name); });
    if (labelled != library.clips.end())
        return static_cast<int>(labelled - library.clips.begin());
    if (names.empty())
        return fail("no clip is named '{}'; the file has no clips", printable(name));
    return fail("no clip is named '{}'; the nearest: {}", printable(name), quoted_list(nearest_names(name, names, 3)));
}

std::vector<std::string> clip_names(const ClipLibrary& library) {
    std::vector<std::string> names(library.clips.size());
    std::ranges::transform(library.clips, names.begin(), [](const ListedClip& listed) { return listed.clip->name; });
    return names;
}

std::vector<std::string> morph_names(const Model& model) {
    std::vector<std::string> names(model.morphs.size());
    std::ranges::transform(model.morphs, names.begin(), &MorphChannel::name);
    return names;
}

std::string key_of_bone(const Skeleton& bones, int bone) {
    const std::string path = bone_path(bones, bone);
    const std::vector<int> equals = bones_matching(bones, '/' + path);
    return numbered_key(path, std::ranges::lower_bound(equals, bone) - equals.begin());
}

int bone_with_key(const Skeleton& bones, const std::string& key) {
    const int at_path = find_key(key, [&](const std::string& path) { return bones_matching(bones, '/' + path); });
    // A bare name that someone typed, or a path under a root that has since been added.
    const std::vector<int> ending = at_path == none ? bones_matching(bones, key) : std::vector<int>();
    return ending.size() == 1 ? ending[0] : at_path;
}

std::string key_of_index(std::span<const std::string> names, int index) {
    return numbered_key(names[index], std::ranges::count(names.first(index), names[index]));
}

int index_with_key(std::span<const std::string> names, const std::string& key) {
    return find_key(key, [&](const std::string& name) {
        std::vector<int> equals;
        for (int i = 0; i < std::ssize(names); ++i) {
            if (names[i] == name)
                equals.push_back(i);
        }
        return equals;
    });
}

} // namespace rigscope
