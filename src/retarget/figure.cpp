#include "retarget/figure.h"

#include "retarget/find/finders.h"
#include "retarget/geometry.h"

#include <algorithm>

namespace rigscope::retarget {

/// Works out each member's attitude in the neutral pose, in the body's space.
class Figure::Builder {
public:
    explicit Builder(Figure& figure) : figure_(figure), humanoid_(figure.humanoid), bones_(figure.model.bones) {
        for (const glm::vec3& pivot : figure.stance.neutral.world.pivots)
            at_.push_back(figure.stance.in_body_space(pivot));
    }

    void build() {
        const int chest = add_trunk();
        for (const int side : both_sides)
            add_leg(side);
        for (const int side : both_sides) {
            add_arm(side, chest);
            add_plain(role_of(Part::Eye, side), figure_.member_of(Part::Head));
        }
        add_plain(role_of(Part::Jaw), figure_.member_of(Part::Head));
    }

private:
    int add(Member member, const glm::quat& attitude) {
        const Stance& standing = figure_.stance;
        member.role = humanoid_.role_of_bone(member.bone);
        member.frame =
            glm::conjugate(rotation_of(standing.neutral.world.bone_to_world[member.bone])) * standing.axes * attitude;
        const auto index = static_cast<int>(figure_.members.size());
        if (member.role != none)
            figure_.member_of_role_.at(member.role) = index;
        figure_.members.push_back(member);
        attitudes_.push_back(attitude);
        return index;
    }

    /// One that is taken to be as neutral as its parent is. It gives the parent if the role has no bone.
    int add_plain(int role, int parent) {
        const int bone = humanoid_.bones.at(role);
        return bone == none ? parent : add({.bone = bone, .parent = parent}, glm::quat(attitudes_[parent]));
    }

    /// From above the hips to below the head.
    std::vector<int> spine_and_neck() const {
        std::vector<int> chain;
        int below = humanoid_(Part::Hips);
        for (const Part part : {Part::Spine, Part::Chest, Part::UpperChest, Part::Neck, Part::Head}) {
            const int bone = humanoid_(part);
            if (bone == none)
                continue;
            for (const int between : path_down(bones_, below, bone)) {
                if (humanoid_.role_of_bone(between) == none && std::ranges::count(chain, between) == 0)
                    chain.push_back(between);
            }
            chain.push_back(below = bone);
        }
        chain.pop_back();
        return chain;
    }

    /// It gives the top of the spine.
    int add_trunk() {
        const Trunk trunk(at_, humanoid_);
        // A body keeps its own stoop, up to a point.
        const float stoop = degrees_apart(upward, trunk.up);
        const float kept = std::min(stoop, figure_.stance.is_even ? 12.0F : 0.0F);
        const glm::vec3 up =
            stoop > 0 ? interpolate(no_rotation, swing(upward, trunk.up), 1 - kept / stoop) * upward : upward;
        const auto girdle = [&](Part part) {
            return frame_of(at_[humanoid_(part, left_side)] - at_[humanoid_(part, right_side)], up);
        };
        const glm::quat pelvis = girdle(Part::UpperLeg);
        const glm::quat chest = figure_.stance.is_even ? frame_of(leftward, up) : girdle(Part::UpperArm);
        const auto height_of = [&](int bone) { return glm::dot(at_[bone] - trunk.pelvis, trunk.up) / trunk.length; };

        int last = add({.bone = humanoid_(Part::Hips), .height = 0}, pelvis);
        const std::vector<int> chain = spine_and_neck();
        const auto neck = std::ranges::find(chain, humanoid_(Part::Neck));
        for (auto bone = chain.begin(); bone != neck; ++bone) {
            const float middle = (height_of(*bone) + (bone + 1 == neck ? 1 : height_of(bone[1]))) / 2;
            // One that carries the legs has to turn as the pelvis does.
            const float height = in_subtree(bones_, *bone, humanoid_(Part::UpperLeg)) || !std::isfinite(middle)
                                     ? 0
                                     : std::clamp(middle, figure_.members[last].height, 1.0F);
            last = add({.bone = *bone, .parent = last, .height = height}, interpolate(pelvis, chest, height));
        }
        const int top = last;
        const glm::quat head = figure_.stance.is_even ? no_rotation : chest;
        for (auto bone = neck; bone != chain.end(); ++bone) {
            const float share = static_cast<float>(bone - neck + 1) / static_cast<float>(chain.end() - neck + 1);
            last = add({.bone = *bone, .parent = last, .height = 1 + share}, interpolate(chest, head, share));
        }
        add({.bone = humanoid_(Part::Head), .parent = last, .height = 2}, head);
        return top;
    }

    /// The two long bones. A bend shows the hinge, and so their roll; a straight limb is taken not to have rolled.
    int add_limb(Part root, int side, int parent, const glm::vec3& axis, const glm::vec3& hinge) {
        const int top = humanoid_(root, side);
        const int middle = humanoid_.bones.at(role_of(root, side) + 1);
        const int end = humanoid_.bones.at(role_of(root, side) + 2);
        const glm::vec3 upper = unit(at_[middle] - at_[top]);
        const glm::vec3 lower = unit(at_[end] - at_[middle]);
        glm::quat attitude = swing(attitudes_[parent] * axis, upper) * attitudes_[parent];

        const float roll = radians_about(upper, attitude * hinge, glm::cross(upper, lower));
        const float bend = degrees_apart(upper, lower);
        const float trust = figure_.stance.is_even ? glm::smoothstep(20.0F, 45.0F, bend) *
                                                         (1 - glm::smoothstep(1.2F, 1.8F, std::abs(roll)))
                                                   : glm::smoothstep(12.0F, 30.0F, bend);
        attitude = glm::normalize(glm::angleAxis(roll * trust, upper) * attitude);
        const int first = add({.bone = top, .parent = parent, .tip = middle, .axis = axis}, attitude);
        return add({.bone = middle, .parent = first, .tip = end, .axis = axis}, swing(upper, lower) * attitude);
    }

    void add_leg(int side) {
        const int shin = add_limb(Part::UpperLeg, side, 0, -upward, leftward);
        const int foot = humanoid_(Part::Foot, side);
        const int toes = humanoid_(Part::Toes, side);
        const glm::vec3 to_toes = toes == none ? glm::vec3(0) : at_[toes] - at_[foot];
        glm::quat attitude = no_rotation;
        if (!figure_.stance.is_even) {
            constexpr glm::vec3 usual_instep{0, -0.45F, 0.9F};
            attitude = swing(attitudes_[shin] * usual_instep, to_toes) * attitudes_[shin];
        } else {
            if (figure_.model.placements.empty()) { // a capture's splayed legs take their feet along
                const float splay = radians_about(forward, upward, attitudes_[shin] * upward);
                attitude = glm::angleAxis(splay, forward);
            }
            const glm::vec3 level = glm::conjugate(attitude) * to_toes;
            if (level.z > 0.5F * glm::length(level))
                attitude *= glm::angleAxis(radians_about(upward, forward, level), upward);
        }
        add_plain(role_of(Part::Toes, side), add({.bone = foot, .parent = shin}, attitude));
    }

    void add_arm(int side, int chest) {
        const float sign = side == left_side ? 1 : -1;
        const int shoulder = add_plain(role_of(Part::Shoulder, side), chest);
        const int forearm = add_limb(Part::UpperArm, side, shoulder, leftward * sign, -upward * sign);
        const int hand = add({.bone = humanoid_(Part::Hand, side), .parent = forearm},
                             hand_attitude(side, attitudes_[forearm], leftward * sign));
        for (int finger = 0; finger < finger_count; ++finger)
            add_finger(side, finger, hand, leftward * sign);
    }

    /// By its knuckles; without them it goes straight on from the forearm.
    glm::quat hand_attitude(int side, glm::quat attitude, const glm::vec3& axis) const {
        const glm::vec3& wrist = at_[humanoid_(Part::Hand, side)];
        std::vector<glm::vec3> knuckles;
        glm::vec3 along(0);
        for (int finger = 1; finger < finger_count; ++finger) {
            if (const int bone = humanoid_.bones.at(finger_role(side, finger, 0)); bone != none)
                along += knuckles.emplace_back(at_[bone] - wrist);
        }
        if (knuckles.size() > 1 || (!figure_.stance.is_even && degrees_apart(attitude * axis, along) < 70))
            attitude = swing(attitude * axis, along) * attitude;
        along = attitude * axis;
        if (knuckles.size() > 1)
            return glm::angleAxis(radians_about(along, attitude * forward, knuckles.front() - knuckles.back()), along) *
                   attitude;
        // A thumb stands off from the plane of the palm, so it tells only of a large roll.
        const int thumb = humanoid_.bones.at(finger_role(side, 0, 1));
        const float roll = thumb == none ? 0 : radians_about(along, attitude * forward, at_[thumb] - wrist);
        return glm::angleAxis(roll * glm::smoothstep(0.8F, 1.4F, std::abs(roll)), along) * attitude;
    }

    void add_finger(int side, int finger, int parent, glm::vec3 axis) {
        if (finger == 0)
            axis = unit(axis + forward);
        for (int joint = 0; joint < finger_joints; ++joint) {
            const int bone = humanoid_.bones.at(finger_role(side, finger, joint));
            if (bone == none)
                continue;
            int tip = joint + 1 < finger_joints ? humanoid_.bones.at(finger_role(side, finger, joint + 1)) : none;
            if (tip == none && bones_[bone].subtree_end > bone + 1 && bones_[bone + 1].kind != BoneKind::Mesh)
                tip = bone + 1;
            if (tip != none && glm::distance(at_[tip], at_[bone]) < 1e-3F)
                tip = none;
            const glm::quat bent = tip == none ? no_rotation : swing(attitudes_[parent] * axis, at_[tip] - at_[bone]);
            parent = add({.bone = bone, .parent = parent, .axis = axis}, bent * attitudes_[parent]);
        }
    }

    Figure& figure_;
    const Humanoid& humanoid_;
    const Skeleton& bones_;
    std::vector<glm::vec3> at_;
    std::vector<glm::quat> attitudes_; ///< for each member
};

Figure::Figure(const Model& its_model, Humanoid its_humanoid)
    : model(its_model), humanoid(std::move(its_humanoid)), stance(stance_of(model, humanoid)) {
    member_of_role_.fill(none);
    Builder(*this).build();
}

glm::quat Figure::attitude(const Member& member, const WorldPose& world) const {
    glm::quat turn = rotation_of(world.bone_to_world[member.bone]) * member.frame;
    // Twist bones and keyed translations take a joint off the line that it had in the neutral pose.
    if (member.tip != none)
        turn = swing(turn * member.axis, world.pivots[member.tip] - world.pivots[member.bone]) * turn;
    return glm::conjugate(stance.axes) * turn;
}

glm::vec3 Figure::toe_offset(int side) const {
    const int toes = humanoid(Part::Toes, side);
    if (toes == none)
        return glm::vec3(0);
    const WorldPose& world = stance.neutral.world;
    const Member& foot = members[member_of(Part::Foot, side)];
    return glm::conjugate(attitude(foot, world)) *
           (stance.in_body_space(world.pivots[toes]) - stance.in_body_space(world.pivots[foot.bone]));
}

} // namespace rigscope::retarget
