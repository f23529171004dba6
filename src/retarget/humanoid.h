#pragma once

#include "pose/pose.h"
#include "retarget/roles.h"
#include "retarget/settings.h"

#include <bitset>

namespace rigscope::retarget {

/// Which bone has each role. Left and right are the body's own, whatever the names say.
struct Humanoid {
    Humanoid() { bones.fill(none); }

    std::array<int, role_count> bones{};
    std::bitset<role_count> doubtful;      ///< another bone fitted about as well, or the name says otherwise
    bool is_upright = true;                ///< false for a creature that has the joints but is built another way
    bool stands_only_in_clips = false;     ///< its rest pose is a heap, as that of some captures is
    std::vector<std::string> lost_choices; ///< bones that the user chose, and that the skeleton lacks

    int operator()(Part part, int side = left_side) const { return bones.at(role_of(part, side)); }
    int& operator()(Part part, int side = left_side) { return bones.at(role_of(part, side)); }

    /// The names of the required roles that have no bone.
    std::vector<std::string> missing() const;
    bool is_whole() const { return is_upright && missing().empty(); }
    /// -1 if the bone has none.
    int role_of_bone(int bone) const;
};

/// By the file's own table, else by the skeleton's shape with its names as hints, else by its names. The user's choices
/// go on top. For what is no humanoid it gives the joints that it could tell.
Humanoid find_humanoid(const Model& model, const JointChoices& choices = {});

/// The rest pose or, for one that stands only in its clips, the first frame.
Pose standing_pose(const Model& model, const Humanoid& humanoid);

/// Empty unless it is whole.
HumanoidTable table_of(const Humanoid& humanoid);

/// Why it is not whole, as in "it lacks head, leftHand".
std::string shortfall_of(const Humanoid& humanoid);

} // namespace rigscope::retarget
