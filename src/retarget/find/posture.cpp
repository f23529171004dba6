#include "retarget/find/finders.h"
#include "retarget/find/limbs.h"
#include "retarget/geometry.h"

#include <algorithm>
#include <cmath>

namespace rigscope::retarget {
namespace {

glm::vec3 between_twins(const std::vector<glm::vec3>& at, const Humanoid& humanoid, Part part) {
    return (at[humanoid(part, left_side)] + at[humanoid(part, right_side)]) / 2.0F;
}

glm::vec3 right_to_left(const std::vector<glm::vec3>& at, const Humanoid& humanoid, Part part) {
    return unit(at[humanoid(part, left_side)] - at[humanoid(part, right_side)]);
}

/// The shorter of its two segments over the whole is in `y`.
glm::vec2 limb_length(const Survey& survey, const Humanoid& humanoid, Part root) {
    const float upper = survey.distance(humanoid(root), humanoid(part_along(root, 1)));
    const float lower = survey.distance(humanoid(part_along(root, 1)), humanoid(part_along(root, 2)));
    return {upper + lower, std::min(upper, lower) / (upper + lower)};
}

/// The longest thing that hangs on the pelvis and points away from the shoulders, other than a leg.
float tail_length(const Survey& survey, const Humanoid& humanoid, const Trunk& trunk) {
    const int left = humanoid(Part::UpperLeg, left_side);
    const int right = humanoid(Part::UpperLeg, right_side);
    const int fork = common_ancestor(survey.bones, left, right);
    float longest = 0;
    if (fork == none || !in_subtree(survey.bones, left, humanoid(Part::LowerLeg)))
        return longest;
    for (const int child : survey.children[fork]) {
        if (in_subtree(survey.bones, child, left) || in_subtree(survey.bones, child, right))
            continue;
        for (int bone = child + 2; bone < survey.bones[child].subtree_end; ++bone) // a tail is a chain
            longest = std::max(longest, glm::dot(trunk.pelvis - survey.at[bone], trunk.up));
    }
    return longest;
}

/// How far from the trunk the longest chain ends that runs down the body's middle and is neither limb nor neck.
float farthest_chain(const Survey& survey, const Humanoid& humanoid, const Trunk& trunk) {
    constexpr int fewest_links = 3;
    std::vector<int> parts{humanoid(Part::Neck) != none ? humanoid(Part::Neck) : humanoid(Part::Head)};
    for (const int side : both_sides)
        parts.insert(parts.end(), {humanoid(Part::UpperArm, side), humanoid(Part::UpperLeg, side)});
    const auto from_trunk = [&](int bone) {
        const glm::vec3 offset = survey.at[bone] - trunk.pelvis;
        return glm::distance(offset, trunk.up * std::clamp(glm::dot(offset, trunk.up), 0.0F, trunk.length));
    };
    std::vector<int> links(survey.bones.size(), 0); // that have each led farther away
    float farthest = 0;
    for (int bone = 0; bone < std::ssize(links); ++bone) {
        const int parent = survey.parent(bone);
        if (parent == none || survey.hints[bone].kind == NameHint::Kind::Control ||
            std::ranges::any_of(parts, [&](int top) { return in_subtree(survey.bones, top, bone); }) ||
            from_trunk(bone) < from_trunk(parent) + 0.02F * trunk.length)
            continue;
        links[bone] = links[parent] + 1;
        const float aside = std::abs(glm::dot(survey.at[bone] - trunk.pelvis, trunk.left));
        if (links[bone] >= fewest_links && aside < 0.3F * from_trunk(bone))
            farthest = std::max(farthest, from_trunk(bone));
    }
    return farthest;
}

int likeliest_toe(const Survey& survey, int foot) {
    int best = none;
    float best_score = 0;
    for (const int child : survey.children[foot]) {
        const bool is_named = survey.hints[child].confirms(Part::Toes);
        const bool holds_a_shoe = survey.bones[child].kind != survey.bones[foot].kind && survey.deforms[child] &&
                                  !survey.skinned[child] && !is_named;
        const float score = (survey.distance(foot, child) + survey.reach[child]) * (is_named ? 10.0F : 1.0F);
        if (!survey.is_prop(child) && survey.hints[child].kind != NameHint::Kind::Twist && !holds_a_shoe &&
            score > best_score) {
            best = child;
            best_score = score;
        }
    }
    return best;
}

int toes_of(const Survey& survey, int foot) {
    int toes = likeliest_toe(survey, foot);
    while (toes != none && survey.distance(foot, toes) < 0.05F * survey.reach[toes]) // that is a second ankle
        toes = likeliest_toe(survey, toes);
    return toes;
}

/// The sine of the bend at the middle joint, about the axis.
float bend_about(const Survey& survey, const glm::vec3& axis, int top, int middle, int end) {
    return glm::dot(glm::cross(unit(survey.at[middle] - survey.at[top]), unit(survey.at[end] - survey.at[middle])),
                    axis);
}

} // namespace

Trunk::Trunk(const std::vector<glm::vec3>& at, const Humanoid& humanoid)
    : pelvis(between_twins(at, humanoid, Part::UpperLeg)), shoulders(between_twins(at, humanoid, Part::UpperArm)),
      length(glm::distance(pelvis, shoulders)), up(unit(shoulders - pelvis)),
      left(unit(right_to_left(at, humanoid, Part::UpperLeg) + right_to_left(at, humanoid, Part::UpperArm))) {}

bool stands_on_two_legs(const Survey& survey, const Humanoid& humanoid) {
    const Trunk trunk(survey.at, humanoid);
    const glm::vec2 leg = limb_length(survey, humanoid, Part::UpperLeg);
    const glm::vec2 arm = limb_length(survey, humanoid, Part::UpperArm);
    const glm::vec3 hip_axis = right_to_left(survey.at, humanoid, Part::UpperLeg);
    const glm::vec3 shoulder_axis = right_to_left(survey.at, humanoid, Part::UpperArm);
    const bool is_in_proportion = leg.x > 0.4F * trunk.length && leg.x < 5 * trunk.length && arm.x > 0.3F * leg.x &&
                                  arm.x < 2.3F * leg.x && leg.y > 0.15F && arm.y > 0.15F;
    if (!is_in_proportion || glm::dot(hip_axis, shoulder_axis) < 0.5F ||
        std::max(std::abs(glm::dot(hip_axis, trunk.up)), std::abs(glm::dot(shoulder_axis, trunk.up))) > 0.5F)
        return false;

    // A body that is upright in its file may sit or crouch. Any other must be stretched out, as no beast is.
    const float legs_off_line = degrees_apart(trunk.pelvis - between_twins(survey.at, humanoid, Part::Foot), trunk.up);
    if (degrees_apart(trunk.up, survey.stated_axes[1]) < 40)
        return legs_off_line < 100;
    return legs_off_line < 45 && tail_length(survey, humanoid, trunk) < leg.x;
}

bool is_built_like_a_dragon(const Survey& survey, const Humanoid& humanoid) {
    const Trunk trunk(survey.at, humanoid);
    const float tail = farthest_chain(survey, humanoid, trunk) / limb_length(survey, humanoid, Part::UpperLeg).x;
    const auto is_named_otherwise = [&](Part part) {
        return survey.hints[humanoid(part)].kind == NameHint::Kind::Extra &&
               !survey.hints[humanoid(part)].confirms(part);
    };
    const bool has_a_long_neck = glm::distance(survey.at[humanoid(Part::Head)], trunk.shoulders) > 0.6F * trunk.length;
    const bool has_wings_for_arms =
        std::min(survey.reach[humanoid(Part::Hand, left_side)], survey.reach[humanoid(Part::Hand, right_side)]) >
        0.7F * limb_length(survey, humanoid, Part::UpperArm).x;
    // Where the forelegs were taken for the legs, the whole body counts as the tail.
    return tail > 2.5F || (tail > 0.7F && (has_a_long_neck || has_wings_for_arms || is_named_otherwise(Part::Head) ||
                                           is_named_otherwise(Part::LowerArm)));
}

void settle_sides(const Survey& survey, Humanoid& humanoid) {
    const Trunk trunk(survey.at, humanoid);
    // Each vote says that the sides are right as they are. Knees bend back, and feet point forward from the shin.
    float votes = 0.1F * glm::dot(glm::cross(trunk.left, trunk.up), survey.stated_axes[2]);
    for (const int side : both_sides) {
        const int knee = humanoid(Part::LowerLeg, side);
        const int foot = humanoid(Part::Foot, side);
        int& toes = humanoid(Part::Toes, side);
        const int tip = toes == none ? toes_of(survey, foot) : toes;
        if (tip != none) {
            votes -= 2 * bend_about(survey, trunk.left, knee, foot, tip);
            toes = survey.hints[tip].kind == NameHint::Kind::End && !survey.skinned[tip] ? none : tip;
        }
        votes += std::clamp(3 * bend_about(survey, trunk.left, humanoid(Part::UpperLeg, side), knee, foot), -1.F, 1.F);
        if (const BodySide named = survey.sides[knee]; named != BodySide::Middle)
            votes += (named == BodySide::Left) == (side == left_side) ? 0.4F : -0.4F;
    }
    if (votes < 0) {
        for (int role = middle_roles; role < middle_roles + roles_a_side; ++role)
            std::swap(humanoid.bones.at(role), humanoid.bones.at(twin_role(role)));
    }
    if (std::abs(votes) < 0.3F) {
        for (const int side : both_sides)
            humanoid.doubtful.set(role_of(Part::UpperLeg, side)).set(role_of(Part::UpperArm, side));
    }
}

} // namespace rigscope::retarget
