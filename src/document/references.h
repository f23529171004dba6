#pragma once

#include "scene/ids.h"

#include <filesystem>
#include <functional>
#include <string>

// How a document refers to what is in a model's file. Each is empty for "none", and stays as it is while the file
// lacks what it names. `Names` turns them into indices.
namespace rigscope {

/// "root/parent/name", with "#2" after the second of equal paths. It begins with a slash if other bones had its name.
struct BonePath {
    std::string text;

    auto operator<=>(const BonePath&) const = default;
};

/// With "#2" after the second of equal names.
struct MorphName {
    std::string text;

    auto operator<=>(const MorphName&) const = default;
};

struct ClipName {
    std::string text; ///< with "#2" after the second of equal names
    /// The file that it is borrowed from, and then `text` is its name there. Otherwise `text` is its name in the list
    /// of all clips, which for a borrowed one changes as other files come and go.
    std::filesystem::path file;

    bool operator==(const ClipName&) const = default;
};

struct BoneOfInstance {
    InstanceId instance;
    BonePath bone;

    bool operator==(const BoneOfInstance&) const = default;
};

/// Is shown each reference, and may change it.
struct ReferenceVisitor {
    std::function<void(BonePath&)> bone = [](BonePath&) {};
    std::function<void(ClipName&)> clip = [](ClipName&) {};
    std::function<void(TargetId&)> target = [](TargetId&) {};
    std::function<void(BoneOfInstance&)> bone_of_instance = [](BoneOfInstance&) {};
    std::function<void(std::filesystem::path&)> file = [](std::filesystem::path&) {};
};

} // namespace rigscope
