#include "retarget/roles.h"

#include <algorithm>
#include <vector>

namespace rigscope::retarget {
namespace {

std::vector<std::string> list_role_names() {
    std::vector<std::string> names{"hips", "spine", "chest", "upperChest", "neck", "head", "jaw"};
    for (const std::string side : {"left", "right"}) {
        for (const char* part : {"Eye", "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot",
                                 "Toes", "ThumbMetacarpal", "ThumbProximal", "ThumbDistal"})
            names.push_back(side + part);
        for (const char* finger : {"Index", "Middle", "Ring", "Little"}) {
            for (const char* joint : {"Proximal", "Intermediate", "Distal"})
                names.push_back(side + finger + joint);
        }
    }
    return names;
}

const std::vector<std::string>& role_names() {
    static const std::vector<std::string> names = list_role_names();
    return names;
}

} // namespace

bool is_required(int role) {
    const Part part = part_of(role);
    return part == Part::Hips || part == Part::Head || (part >= Part::UpperArm && part <= Part::Foot);
}

const std::string& role_name(int role) {
    return role_names().at(role);
}

int role_named(std::string_view name) {
    const auto found = std::ranges::find(role_names(), name);
    return found == role_names().end() ? -1 : static_cast<int>(found - role_names().begin());
}

} // namespace rigscope::retarget
