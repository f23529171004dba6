#include "model/skeleton.h"

#include "base/text.h"

#include <algorithm>
#include <format>

namespace rigscope {
namespace {

/// Compares whole names from the bone upwards, so a name may itself hold a slash.
bool path_ends_with(const Skeleton& bones, int bone, std::string_view path) {
    for (; bone != none && path.ends_with(bones[bone].name); bone = bones[bone].parent) {
        path.remove_suffix(bones[bone].name.size());
        if (path.empty() || (path == "/" && bones[bone].parent == none))
            return true;
        if (!path.ends_with('/'))
            return false;
        path.remove_suffix(1);
    }
    return false;
}

} // namespace

std::string_view name_of(BoneKind kind) {
    switch (kind) {
    case BoneKind::Joint: return "joint";
    case BoneKind::Mesh: return "mesh";
    case BoneKind::Camera: return "camera";
    case BoneKind::Light: return "light";
    case BoneKind::Empty: break;
    }
    return "empty";
}

std::string property_text(const UserProperty& property) {
    using Kind = UserProperty::Kind;
    const glm::dvec3& numbers = property.numbers;
    if (property.kind == Kind::Text)
        return property.text;
    if (property.kind == Kind::Flag)
        return numbers.x != 0 ? "true" : "false";
    if (property.kind == Kind::Vector || property.kind == Kind::Color)
        return std::format("{:g}, {:g}, {:g}", numbers.x, numbers.y, numbers.z);
    if (const std::vector<std::string_view> options = split(property.text, "~");
        numbers.x >= 0 && numbers.x < static_cast<double>(options.size()))
        return std::string(options[static_cast<size_t>(numbers.x)]);
    return property.kind == Kind::Number ? std::format("{:g}", numbers.x) : std::format("{:.0f}", numbers.x);
}

int detail_level_count(const Skeleton& bones) {
    int coarsest = 0;
    for (const Bone& bone : bones)
        coarsest = std::max(coarsest, bone.detail_levels.first);
    return coarsest + 1;
}

std::string bone_path(const Skeleton& bones, int bone) {
    std::vector<int> ancestors;
    for (int above = bones[bone].parent; above != none; above = bones[above].parent)
        ancestors.push_back(above);
    std::string path;
    for (; !ancestors.empty(); ancestors.pop_back())
        path += bones[ancestors.back()].name + '/';
    return path + bones[bone].name;
}

std::vector<int> bones_matching(const Skeleton& bones, std::string_view name_or_path) {
    std::vector<int> named;
    std::vector<int> at_path;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        if (bones[bone].name == name_or_path)
            named.push_back(bone);
        else if (path_ends_with(bones, bone, name_or_path))
            at_path.push_back(bone);
    }
    return named.empty() ? at_path : named;
}

} // namespace rigscope
