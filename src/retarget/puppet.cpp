#include "retarget/puppet.h"

#include "retarget/find/survey.h"
#include "retarget/geometry.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

int member_above(const Skeleton& bones, int bone, std::span<const int> member_of_bone) {
    for (bone = bones[bone].parent; bone != none; bone = bones[bone].parent) {
        if (member_of_bone[bone] != none)
            return member_of_bone[bone];
    }
    return none;
}

} // namespace

Puppet::Puppet(const Figure& figure, const std::vector<bool>& driven) : figure_(figure) {
    const Skeleton& bones = figure.model.bones;
    const WorldPose rest = rest_pose(figure.model).world;
    std::vector<int> member_of_bone(bones.size(), none);
    for (int i = 0; i < std::ssize(figure.members); ++i)
        member_of_bone[figure.members[i].bone] = driven[i] ? i : none;

    for (int i = 0; i < std::ssize(figure.members); ++i) {
        if (!driven[i])
            continue;
        Strand strand{.bone = figure.members[i].bone, .member = i, .parent = figure.members[i].parent};
        while (strand.parent != none && !driven[strand.parent])
            strand.parent = figure.members[strand.parent].parent;
        // One that hangs lower than the body has it, as an arm on the neck, goes with what it hangs on.
        const int anchor = member_above(bones, strand.bone, member_of_bone);
        if (strand.parent != none && anchor != none && anchor < i &&
            in_subtree(bones, figure.members[strand.parent].bone, strand.bone))
            strand.parent = anchor;
        add_strand(strand, rest, member_of_bone);
    }
    add_loose_bones(rest, member_of_bone);
}

void Puppet::add_strand(Strand strand, const WorldPose& rest, std::span<const int> member_of_bone) {
    const Stance& stance = figure_.stance;
    const Bone& bone = figure_.model.bones[strand.bone];
    const auto attitude = [&](int member) {
        return member == none ? no_rotation : figure_.attitude(figure_.members[member], rest);
    };
    const auto offset_from = [&](int member) {
        const glm::vec3 from =
            member == none ? glm::vec3(0) : stance.in_body_space(rest.pivots[figure_.members[member].bone]);
        return glm::conjugate(attitude(member)) * (stance.in_body_space(rest.pivots[strand.bone]) - from);
    };
    strand.anchor = member_above(figure_.model.bones, strand.bone, member_of_bone);
    strand.from_parent = offset_from(strand.parent);
    strand.from_anchor = offset_from(strand.anchor);

    const glm::mat4 above = bone.parent == none ? glm::mat4(1) : rest.bone_to_world[bone.parent];
    const glm::quat to_body = glm::conjugate(stance.axes) * rotation_of(above);
    strand.before = glm::conjugate(to_body) * attitude(strand.anchor);
    strand.after = glm::conjugate(attitude(strand.member)) * to_body * bone.rest.rotation;
    strand.to_parent_space =
        glm::mat3(inverse_or_identity(above)) * glm::mat3_cast(stance.axes * attitude(strand.anchor)) * stance.leg;
    strands_.push_back(strand);
}

/// In a skeleton with no hierarchy to speak of, the skin's other bones would be left behind.
void Puppet::add_loose_bones(const WorldPose& rest, std::span<const int> member_of_bone) {
    const Skeleton& bones = figure_.model.bones;
    const std::vector<Strand> own = strands_;
    if (std::ranges::count_if(own, &Strand::is_moved) < 2)
        return;
    const std::vector<bool> skinned = skinned_bones(figure_.model);
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const auto holds = [&](const Strand& strand) { return in_subtree(bones, bone, strand.bone); };
        if (!skinned[bone] || std::ranges::any_of(own, holds) || member_above(bones, bone, member_of_bone) != none)
            continue;
        const Strand& nearest = *std::ranges::min_element(
            own, {}, [&](const Strand& strand) { return glm::distance(rest.pivots[strand.bone], rest.pivots[bone]); });
        add_strand({.bone = bone, .member = nearest.member, .parent = nearest.member, .is_own = false}, rest,
                   member_of_bone);
        bone = bones[bone].subtree_end - 1;
    }
}

void Puppet::place(std::span<const glm::quat> attitudes, const glm::vec3& pelvis,
                   std::vector<glm::vec3>& places) const {
    places.assign(figure_.members.size(), glm::vec3(0));
    for (const Strand& strand : strands_) {
        if (strand.is_own && strand.parent != none)
            places[strand.member] = places[strand.parent] + attitudes[strand.parent] * strand.from_parent;
    }
    const glm::vec3 shift = pelvis - (places[figure_.member_of(Part::UpperLeg, left_side)] +
                                      places[figure_.member_of(Part::UpperLeg, right_side)]) /
                                         2.0F;
    for (glm::vec3& place : places)
        place += shift;
}

std::vector<Track> Puppet::empty_tracks() const {
    std::vector<Track> tracks;
    for (const Strand& strand : strands_) {
        if (strand.is_moved())
            tracks.push_back({.target = strand.bone, .channel = Channel::Translation});
        tracks.push_back({.target = strand.bone, .channel = Channel::Rotation});
    }
    return tracks;
}

void Puppet::add_keys(std::span<const glm::quat> attitudes, std::span<const glm::vec3> places,
                      std::vector<Track>& tracks) const {
    auto track = tracks.begin();
    for (const Strand& strand : strands_) {
        const glm::quat to_anchor = strand.anchor == none ? no_rotation : glm::conjugate(attitudes[strand.anchor]);
        if (strand.is_moved()) {
            glm::vec3 place = places[strand.member];
            if (!strand.is_own)
                place += attitudes[strand.member] * strand.from_parent;
            if (strand.anchor != none)
                place = to_anchor * (place - places[strand.anchor]);
            (track++)->values.emplace_back(figure_.model.bones[strand.bone].rest.translation +
                                               strand.to_parent_space * (place - strand.from_anchor),
                                           0);
        }
        std::vector<glm::vec4>& values = (track++)->values;
        const glm::vec4 value =
            to_track_value(glm::normalize(strand.before * to_anchor * attitudes[strand.member] * strand.after));
        values.push_back(!values.empty() && glm::dot(values.back(), value) < 0 ? -value : value);
    }
}

} // namespace rigscope::retarget
