#pragma once

#include "retarget/stance.h"

namespace rigscope::retarget {

/// A bone that gives or takes motion: one with a role, or one of the spine or the neck between those.
struct Member {
    int bone = none;
    int role = none;
    int parent = none; ///< the member that it is joined to in the body, which stands before it
    /// The bone's rotation times this is its attitude: its turn away from an ideal T pose, with the palms down.
    glm::quat frame = no_rotation;
    int tip = none;    ///< the bone that it points at, if it is a limb's
    glm::vec3 axis{0}; ///< where it points in that T pose
    float height = -1; ///< from 0 at the hips, through 1 at the shoulders, to 2 at the head; -1 off the trunk
};

/// A humanoid whose poses can be told in terms that all humanoids share.
class Figure {
public:
    /// The humanoid must be whole, and the model must outlive the figure.
    Figure(const Model& its_model, Humanoid its_humanoid);

    const Model& model;
    Humanoid humanoid;
    Stance stance;
    std::vector<Member> members; ///< the hips come first

    /// `none` if the role has no bone.
    int member_of(int role) const { return member_of_role_.at(role); }
    int member_of(Part part, int side = left_side) const { return member_of(role_of(part, side)); }

    /// In the body's space.
    glm::quat attitude(const Member& member, const WorldPose& world) const;
    /// From the ankle to the toes of a foot that stands flat, in the body's space; zero without toes.
    glm::vec3 toe_offset(int side) const;

private:
    class Builder;

    std::array<int, role_count> member_of_role_{};
};

} // namespace rigscope::retarget
