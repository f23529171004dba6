#pragma once

#include "retarget/figure.h"

namespace rigscope::retarget {

/// Turns the attitudes of a figure's members into keys for its bones.
class Puppet {
public:
    /// The members that are not `driven` stay as they are at rest. The figure must outlive the puppet.
    Puppet(const Figure& figure, const std::vector<bool>& driven);

    /// Where each driven member is, in the body's space.
    void place(std::span<const glm::quat> attitudes, const glm::vec3& pelvis, std::vector<glm::vec3>& places) const;

    /// The tracks that `add_keys` fills, without keys.
    std::vector<Track> empty_tracks() const;
    void add_keys(std::span<const glm::quat> attitudes, std::span<const glm::vec3> places,
                  std::vector<Track>& tracks) const;

private:
    /// A bone that is keyed. Offsets are at rest, along the axes of the attitude of the member that they start from.
    struct Strand {
        int bone = none;
        int member = none;  ///< whose attitude it takes
        int parent = none;  ///< the member that it keeps its distance from
        int anchor = none;  ///< the nearest member above it in the skeleton
        bool is_own = true; ///< false for a loose bone that only rides on the member
        glm::vec3 from_parent{0};
        glm::vec3 from_anchor{0};
        glm::quat before = no_rotation; ///< these two enclose its turn against its anchor, and give its rotation
        glm::quat after = no_rotation;
        glm::mat3 to_parent_space{1};

        bool is_moved() const { return parent == none || parent != anchor; }
    };

    void add_strand(Strand strand, const WorldPose& rest, std::span<const int> member_of_bone);
    void add_loose_bones(const WorldPose& rest, std::span<const int> member_of_bone);

    const Figure& figure_;
    std::vector<Strand> strands_;
};

} // namespace rigscope::retarget
