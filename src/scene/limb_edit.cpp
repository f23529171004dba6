#include "scene/limb_edit.h"

#include "base/text.h"
#include "retarget/geometry.h"
#include "retarget/stance.h"
#include "scene/evaluate.h"

#include <algorithm>

namespace rigscope {
namespace {

using retarget::Humanoid;
using retarget::Part;

bool lies_between(const Skeleton& bones, int top, int bone, int bottom) {
    return bone != top && bone != bottom && in_subtree(bones, top, bone) && in_subtree(bones, bone, bottom);
}

/// The humanoid's arm or leg of which this holds.
template <typename Holds>
std::optional<TwoBones> humanoid_limb(const Humanoid& humanoid, const Holds& holds) {
    for (int side = 0; humanoid.is_whole() && side < 2; ++side) {
        for (const TwoBones limb :
             {TwoBones{humanoid(Part::UpperArm, side), humanoid(Part::LowerArm, side), humanoid(Part::Hand, side)},
              TwoBones{humanoid(Part::UpperLeg, side), humanoid(Part::LowerLeg, side), humanoid(Part::Foot, side)}}) {
            if (holds(limb))
                return limb;
        }
    }
    return std::nullopt;
}

int joint_above(const Skeleton& bones, const Humanoid& humanoid, int bone) {
    if (bone == none)
        return none;
    bool is_apart = false;
    for (int below = bone; bones[below].parent != none; below = bones[below].parent) {
        const int above = bones[below].parent;
        const float next_length = glm::length(bones[above].rest.translation);
        is_apart |= glm::length(bones[below].rest.translation + bones[above].rest.origin) > 1e-4F * next_length;
        const auto holds_it = [&](const TwoBones& limb) {
            return lies_between(bones, limb.upper, above, limb.middle) ||
                   lies_between(bones, limb.middle, above, limb.end);
        };
        if (is_apart && !humanoid_limb(humanoid, holds_it))
            return above;
    }
    return none;
}

bool is_driven(const Drivers& drivers, const Skeleton& bones, int bone) {
    const auto aims = [&](const Aim& aim) { return aim.yaw_bone == bone || aim.pitch_bone == bone; };
    const auto reaches = [&](const Reach& reach) {
        const int parent = bones[reach.bone].parent;
        return fits(reach, bones) && (parent == bone || bones[parent].parent == bone);
    };
    const auto sways = [&](const Spring& spring) { return in_subtree(bones, spring.bone, bone); };
    return std::ranges::any_of(drivers.aims, aims) || std::ranges::count(drivers.look_ats, bone, &LookAt::bone) > 0 ||
           std::ranges::any_of(drivers.reaches, reaches) || std::ranges::any_of(drivers.springs, sways);
}

bool is_a_foot(const Humanoid& humanoid, int bone) {
    return humanoid.is_whole() &&
           (bone == humanoid(Part::Foot, retarget::left_side) || bone == humanoid(Part::Foot, retarget::right_side));
}

/// Where the middle joint would point if the limb were bent, in the world: a knee ahead, an elbow back, and any other
/// as it does at rest. Zero if nothing tells.
glm::vec3 natural_side(const Model& model, const Humanoid& humanoid, const TwoBones& limb, const Pose& pose) {
    const auto as_posed = [&](const WorldPose& known, const glm::vec3& side) {
        return glm::mat3(pose.world.bone_to_world[limb.upper] * inverse_or_identity(known.bone_to_world[limb.upper])) *
               side;
    };
    if (humanoid_limb(humanoid, [&](const TwoBones& own) { return own.middle == limb.middle; })) {
        const retarget::Stance stance = retarget::stance_of(model, humanoid);
        const bool is_a_knee = retarget::part_of(humanoid.role_of_bone(limb.middle)) == Part::LowerLeg;
        return as_posed(stance.neutral.world, stance.axes * retarget::forward * (is_a_knee ? 1.0F : -1.0F));
    }
    const WorldPose rest = rest_pose(model).world;
    const glm::vec3 bend = retarget::unit(rest.pivots[limb.middle] - rest.pivots[limb.upper]) -
                           retarget::unit(rest.pivots[limb.end] - rest.pivots[limb.middle]);
    return glm::length(bend) > 0.02F ? as_posed(rest, bend) : glm::vec3(0);
}

/// Its turns become one local turn.
BoneEdit edit_that_gives(const glm::quat& rotation, const glm::quat& animated, const Instance& instance, int bone) {
    BoneEdit edit = instance.edit_of(bone);
    const glm::quat turn = glm::conjugate(animated) * rotation;
    glm::dvec3 degrees = to_euler_degrees(turn, edit.in(Space::Local).turn_degrees);
    degrees -= 360.0 * glm::round(degrees / 360.0);
    // Without a clip the limit is put on the edit's very angles.
    if (const auto limit = instance.setup.drivers.limits.find(bone);
        limit != instance.setup.drivers.limits.end() && animated == instance.model->bones[bone].rest.rotation)
        degrees = angles_within(limit->second, no_rotation, turn);
    edit.in(Space::Local).turn_degrees = glm::round(degrees * 1e3) / 1e3 + 0.0;
    edit.in(Space::Parent).turn_degrees = edit.in(Space::World).turn_degrees = glm::vec3(0);
    return edit;
}

} // namespace

Result<TwoBones> limb_ending_at(const Skeleton& bones, const Humanoid& humanoid, int end) {
    if (const auto limb = humanoid_limb(humanoid, [&](const TwoBones& own) { return own.end == end; })) {
        if (lies_between(bones, limb->upper, limb->middle, end))
            return *limb;
        return fail("'{}' does not hang on its limb, so it can only be moved", printable(bones[end].name));
    }
    const int middle = joint_above(bones, humanoid, end);
    const int upper = joint_above(bones, humanoid, middle);
    if (upper == none)
        return fail("'{}' has no two joints above it to bend", printable(bones[end].name));
    return TwoBones{upper, middle, end};
}

Result<PulledLimb> pull_limb(const Instance& instance, const Humanoid& humanoid, Pose pose, int end,
                             const glm::vec3& target, double time_seconds) {
    const Skeleton& bones = instance.model->bones;
    const Drivers& drivers = instance.setup.drivers;
    const Result<TwoBones> limb = limb_ending_at(bones, humanoid, end);
    if (!limb)
        return fail(limb.error());
    std::vector<int> turned{limb->upper, limb->middle};
    for (const int bone : turned) {
        if (is_driven(drivers, bones, bone))
            return fail("a driver turns '{}', and would undo the pull; move its target, or remove it",
                        printable(bones[bone].name));
    }

    Poser poser(bones, drivers.limits, pose);
    if (!drivers.solve_anything()) // otherwise the pose has been settled
        poser.settle(instance.setup.edits);
    const glm::mat4 attitude(turned_axes(pose, end));
    const float length = glm::distance(poser.pivot(limb->upper), poser.pivot(limb->middle)) +
                         glm::distance(poser.pivot(limb->middle), poser.pivot(end));
    pull(*limb, target, natural_side(*instance.model, humanoid, *limb, pose), poser);
    if (is_a_foot(humanoid, end) && !is_driven(drivers, bones, end)) {
        const glm::quat back =
            retarget::rotation_of(glm::mat3(inverse_or_identity(glm::mat4(turned_axes(pose, end))) * attitude));
        const glm::vec3 axis(back.x, back.y, back.z);
        poser.turn(end, normalize_or(axis, {1, 0, 0}), 2 * std::atan2(glm::length(axis), back.w));
        turned.push_back(end);
    }

    LocalPose animated;
    animate(instance, time_seconds, animated);
    PulledLimb pulled;
    for (const int bone : turned)
        pulled.edits[bone] =
            edit_that_gives(pose.local.bones[bone].rotation, animated.bones[bone].rotation, instance, bone);
    const float miss = glm::distance(poser.pivot(end), target);
    pulled.short_by = miss > 0.005F * length ? miss : 0;
    return pulled;
}

} // namespace rigscope
