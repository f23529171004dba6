#pragma once

#include "document/document.h"
#include "document/names.h"

// Changes that a user types. An address is a scene file's member, with dots between its parts and the entries of lists
// numbered from 0: "layers.1.weight", "terrain.cells". A member of an instance means that of the given one.
namespace rigscope {

struct Assignment {
    std::string address;
    std::optional<std::string> value; ///< nothing removes an entry of a list
};

/// Reads ADDRESS=VALUE.
Result<Assignment> parse_assignment(std::string_view text);

struct AssignmentScope {
    InstanceId instance;
    const Names& names;           ///< that instance's
    std::filesystem::path folder; ///< that paths are relative to
};

/// All at once, so they may rely on each other. The entry "new" of a list is added. After a failure the work may be
/// partly changed. It gives the assignments back with their addresses in the plainest spelling and their paths
/// absolute.
Result<std::vector<Assignment>> assign(Work& work, std::span<const Assignment> assignments,
                                       const AssignmentScope& scope);
Result<> assign(BoneEdit& edit, std::span<const Assignment> assignments, const AssignmentScope& scope);

/// What turns the default display into this one, each as ADDRESS=VALUE.
std::vector<std::string> assignments_for(const Display& display);

} // namespace rigscope
