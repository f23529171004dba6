#include "retarget/carry.h"

#include "retarget/feet.h"
#include "retarget/motion.h"
#include "retarget/puppet.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

/// The attitude for a member: between those of two of the source's.
struct Lead {
    int first = none;
    int second = none;
    float share = 0;
};

/// Spines and necks differ in their number of bones, so each takes the turn that the source has at its height.
Lead lead_at_height(const Figure& from, float height) {
    Lead lead{0, 0};
    for (int i = 1; i < std::ssize(from.members); ++i) {
        const float above = from.members[i].height;
        if (above < 0 || height == 0 || (height <= 1 && above > 1))
            break;
        if (above >= height) {
            const float below = std::max(from.members[lead.first].height, height > 1 ? 1.0F : 0.0F);
            return {lead.first, i, (height - below) / (above - below)};
        }
        lead = {i, i};
    }
    return lead;
}

/// A hand with fewer fingers moves them all with those that it has.
int leading_finger(const Figure& from, int role) {
    const int side = side_of_role(role);
    const int finger = (role - finger_role(side, 0, 0)) / finger_joints;
    const int joint = (role - finger_role(side, 0, 0)) % finger_joints;
    if (finger == 0)
        return from.member_of(role);
    for (const int step : {0, -1, 1, -2, 2, -3, 3}) {
        const int other = finger + step;
        if (other > 0 && other < finger_count && from.member_of(finger_role(side, other, 0)) != none)
            return from.member_of(finger_role(side, other, joint));
    }
    return none;
}

Lead lead_of(const Figure& from, const Member& member) {
    if (member.height >= 0)
        return lead_at_height(from, member.height);
    const Part part = part_of(member.role);
    int leader = part == Part::Finger ? leading_finger(from, member.role) : from.member_of(member.role);
    if (leader == none && part == Part::Shoulder)
        return lead_at_height(from, 1);
    if (leader == none && part == Part::Toes)
        leader = from.member_of(Part::Foot, side_of_role(member.role));
    return {leader, leader};
}

std::vector<Lead> leads_of(const Figure& from, const Figure& to) {
    std::vector<Lead> leads(to.members.size());
    std::ranges::transform(to.members, leads.begin(), [&](const Member& member) { return lead_of(from, member); });
    return leads;
}

std::vector<bool> are_led(std::span<const Lead> leads) {
    std::vector<bool> led;
    for (const Lead& lead : leads)
        led.push_back(lead.first != none);
    return led;
}

/// One key for a track that holds still.
void set_times(Track& track, const std::vector<double>& times) {
    const glm::vec4 first = track.values[0];
    const float tolerance = 1e-6F * glm::length(first);
    if (std::ranges::all_of(track.values, [&](const glm::vec4& v) { return glm::distance(v, first) <= tolerance; }))
        track.values = {first};
    track.times_seconds.assign(times.begin(), times.begin() + std::ssize(track.values));
}

class Carrier {
public:
    Carrier(const Figure& from, const Figure& to, const BodyFit& fit)
        : from_(from), to_(to), fit_(fit), leads_(leads_of(from, to)), puppet_(to, are_led(leads_)) {}

    Clip carry(const Clip& clip, Motion motion) {
        for (BodyPose& body : motion.poses)
            take_over(body);
        if (fit_.plants_feet)
            plant_feet(motion);

        Clip carried{clip.name,        clip.duration_seconds,  clip.frame_rate,
                     clip.first_frame, puppet_.empty_tracks(), clip.events};
        for (Track& track : carried.tracks)
            track.values.reserve(motion.poses.size());
        for (const BodyPose& body : motion.poses) {
            puppet_.place(body.attitudes, body.pelvis, places_);
            puppet_.add_keys(body.attitudes, places_, carried.tracks);
        }
        for (Track& track : carried.tracks)
            set_times(track, motion.times_seconds);
        std::ranges::stable_sort(carried.tracks, {}, &Track::target);
        return carried;
    }

    std::vector<int> driven_bones() const {
        std::vector<int> bones(from_.model.bones.size(), none);
        for (const Member& member : from_.members) {
            if (member.role != none)
                bones[member.bone] = to_.humanoid.bones.at(member.role);
        }
        for (size_t i = 0; i < leads_.size(); ++i) {
            for (const int leader : {leads_[i].first, leads_[i].second}) {
                if (leader != none && bones[from_.members[leader].bone] == none)
                    bones[from_.members[leader].bone] = to_.members[i].bone;
            }
        }
        return bones;
    }

private:
    /// From the source's members to the target's.
    void take_over(BodyPose& body) {
        attitudes_.clear();
        for (const Lead& lead : leads_) {
            const glm::quat& first = lead.first == none ? no_rotation : body.attitudes[lead.first];
            attitudes_.push_back(lead.share == 0 ? first : interpolate(first, body.attitudes[lead.second], lead.share));
        }
        body.attitudes.swap(attitudes_);
        if (fit_.arm_spacing_degrees != 0)
            space_arms(body);
    }

    void space_arms(BodyPose& body) const {
        int chest = 0;
        while (to_.members[chest + 1].height <= 1)
            ++chest;
        const glm::quat raise = glm::angleAxis(glm::radians(fit_.arm_spacing_degrees), body.attitudes[chest] * forward);
        for (size_t i = 0; i < to_.members.size(); ++i) {
            const int role = to_.members[i].role;
            const Part part = role == none ? Part::Spine : part_of(role);
            if (part == Part::Finger || (part >= Part::UpperArm && part <= Part::Hand))
                body.attitudes[i] =
                    (side_of_role(role) == left_side ? raise : glm::conjugate(raise)) * body.attitudes[i];
        }
    }

    /// Once the heel has lifted it is the toes that stay, and a longer foot takes its ankle farther from them.
    static glm::vec3 tiptoe_shift(const glm::quat& foot, const glm::vec3& toe_difference) {
        const glm::vec3 along = foot * forward;
        const glm::quat flat = glm::angleAxis(radians_about(upward, leftward, foot * leftward), upward);
        return (foot * toe_difference - flat * toe_difference) * glm::smoothstep(0.0F, 0.25F, -along.y);
    }

    void plant_feet(Motion& motion) {
        std::array<std::vector<Footing>, 2> legs;
        std::array<glm::vec3, 2> toe_differences{};
        for (const int side : both_sides)
            toe_differences.at(side) = from_.toe_offset(side) - to_.toe_offset(side);
        for (const BodyPose& body : motion.poses) {
            puppet_.place(body.attitudes, body.pelvis, places_);
            for (const int side : both_sides) {
                const int foot = to_.member_of(Part::Foot, side);
                const bool has_toes =
                    to_.member_of(Part::Toes, side) != none && from_.member_of(Part::Toes, side) != none;
                const glm::vec3 shift =
                    has_toes ? tiptoe_shift(body.attitudes[foot], toe_differences.at(side)) : glm::vec3(0);
                legs.at(side).push_back({.hip = places_[to_.member_of(Part::UpperLeg, side)],
                                         .knee = places_[to_.member_of(Part::LowerLeg, side)],
                                         .ankle = places_[foot],
                                         .source_ankle = body.ankles.at(side) + shift,
                                         .contact = 1 - glm::smoothstep(0.02F, 0.1F, body.clearances.at(side))});
            }
        }
        const std::vector<float> lifts = plan_steps(legs, motion.times_seconds);
        for (size_t frame = 0; frame < motion.poses.size(); ++frame) {
            motion.poses[frame].pelvis.y += lifts[frame];
            for (const int side : both_sides)
                bend_leg(side, legs.at(side)[frame], motion.poses[frame]);
        }
    }

    void bend_leg(int side, const Footing& leg, BodyPose& body) const {
        glm::quat& thigh = body.attitudes[to_.member_of(Part::UpperLeg, side)];
        glm::quat& shin = body.attitudes[to_.member_of(Part::LowerLeg, side)];
        const std::array<glm::quat, 2> turns = reach_for_goal(leg, thigh * forward);
        thigh = turns[0] * thigh;
        shin = turns[1] * shin;
    }

    const Figure& from_;
    const Figure& to_;
    const BodyFit& fit_;
    std::vector<Lead> leads_; ///< for each of the target's members
    Puppet puppet_;
    std::vector<glm::quat> attitudes_;
    std::vector<glm::vec3> places_;
};

} // namespace

CarriedClips carry_clips(const Figure& from, const Figure& to, const BodyFit& fit) {
    Carrier carrier(from, to, fit);
    CarriedClips carried{.bones = carrier.driven_bones()};
    std::vector<Motion> motions = motions_of(from);
    for (size_t i = 0; i < motions.size(); ++i)
        carried.clips.push_back(carrier.carry(from.model.clips[i], std::move(motions[i])));
    return carried;
}

} // namespace rigscope::retarget
