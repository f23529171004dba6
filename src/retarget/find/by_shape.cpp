#include "retarget/find/finders.h"
#include "retarget/find/limbs.h"
#include "retarget/geometry.h"

#include <algorithm>
#include <cmath>

namespace rigscope::retarget {
namespace {

struct Proposal {
    Humanoid humanoid;
    float score = 0;
};

std::optional<Proposal> proposal_of(const Survey& survey, const LimbPair& legs, const LimbPair& arms) {
    const auto span = [&](const LimbPair& pair) { return survey.at[pair.joint(0, 0)] - survey.at[pair.joint(1, 0)]; };
    const int crossed = glm::dot(span(legs), span(arms)) < 0 ? 1 : 0;
    Proposal proposal;
    for (const int side : both_sides) {
        for (const int other : both_sides) {
            if (in_subtree(survey.bones, legs.joint(side, 0), arms.joint(other, 0)) ||
                in_subtree(survey.bones, arms.joint(side, 0), legs.joint(other, 0)))
                return std::nullopt;
        }
        for (int place = 0; place < 3; ++place) {
            proposal.humanoid(part_along(Part::UpperLeg, place), side) = legs.joint(side, place);
            proposal.humanoid(part_along(Part::UpperArm, place), side) = arms.joint(side ^ crossed, place);
        }
    }
    const int root = common_ancestor(survey.bones, legs.joint(0, 0), arms.joint(0, 0));
    constexpr float least_quality = -4;
    if (root == none || legs.quality + arms.quality < least_quality || !stands_on_two_legs(survey, proposal.humanoid))
        return std::nullopt;

    const Trunk trunk(survey.at, proposal.humanoid);
    const glm::vec3 feet = (survey.at[legs.joint(0, 2)] + survey.at[legs.joint(1, 2)]) / 2.0F;
    const float rooted_low =
        (glm::distance(survey.at[root], trunk.shoulders) - glm::distance(survey.at[root], trunk.pelvis)) / trunk.length;
    // Length speaks for an arm only until it is as long as a leg, or wings would win.
    const float size = std::log(legs.length()) + std::log(std::min(arms.length(), 0.8F * legs.length()));
    proposal.score = legs.quality + arms.quality + length_weight * size -
                     std::max(0.0F, std::log(arms.length() / legs.length())) + rooted_low +
                     glm::dot(unit(trunk.pelvis - feet), trunk.up) + 0.5F * glm::dot(trunk.up, survey.stated_axes[1]);
    return proposal;
}

void mark_doubts(const Survey& survey, std::span<const Proposal> rivals, Proposal& best) {
    constexpr float close_call = 0.4F;
    for (int role = 0; role < role_count; ++role) {
        const Part part = part_of(role);
        const int bone = best.humanoid.bones.at(role);
        if (part < Part::UpperArm || part > Part::Foot || survey.hints[bone].confirms(part))
            continue;
        const auto disagrees = [&](const Proposal& rival) {
            return rival.score > best.score - close_call && rival.humanoid(part, left_side) != bone &&
                   rival.humanoid(part, right_side) != bone;
        };
        if (survey.hints[bone].contradicts(part) || std::ranges::any_of(rivals, disagrees))
            best.humanoid.doubtful.set(role);
    }
}

/// A rig made for IK often hangs the foot on its root, and the shin ends in a mere marker.
void prefer_loose_ends(const Survey& survey, Part part, int side, Humanoid& humanoid) {
    int& end = humanoid(part, side);
    if (survey.hints[end].confirms(part) || survey.deforms[end])
        return;
    const float near = 0.05F * survey.distance(end, survey.parent(end));
    for (int bone = 0; bone < std::ssize(survey.bones); ++bone) {
        if (survey.hints[bone].names_only(part) && survey.distance(bone, end) < near) {
            end = bone;
            return;
        }
    }
}

} // namespace

Humanoid find_by_shape(const Survey& survey) {
    const std::vector<LimbPair> all_legs = limb_pairs(survey, Part::UpperLeg);
    if (all_legs.empty())
        return {};
    std::vector<Proposal> proposals;
    for (const LimbPair& arms : limb_pairs(survey, Part::UpperArm)) {
        for (const LimbPair& legs : all_legs) {
            if (std::optional<Proposal> proposal = proposal_of(survey, legs, arms))
                proposals.push_back(std::move(*proposal));
        }
    }
    std::ranges::stable_sort(proposals, std::greater(), &Proposal::score);
    for (size_t i = 0; i < proposals.size() && proposals[i].score > proposals[0].score - 2; ++i) {
        Humanoid& humanoid = proposals[i].humanoid;
        if (!find_trunk_joints(survey, humanoid))
            continue;
        humanoid.is_upright = !is_built_like_a_dragon(survey, humanoid);
        for (const int side : both_sides) {
            prefer_loose_ends(survey, Part::Foot, side, humanoid);
            prefer_loose_ends(survey, Part::Hand, side, humanoid);
        }
        settle_sides(survey, humanoid);
        mark_doubts(survey, std::span(proposals).subspan(i + 1), proposals[i]);
        for (const int side : both_sides)
            find_fingers(survey, side, humanoid);
        return humanoid;
    }
    return {};
}

} // namespace rigscope::retarget
