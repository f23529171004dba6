#include "retarget/find/finders.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

/// The free bone whose name says it most plainly; of equals, the first.
int best_named(const Survey& survey, const Humanoid& humanoid, Part part, BodySide side) {
    int best = none;
    int best_rank = 0;
    for (int bone = 0; bone < std::ssize(survey.bones); ++bone) {
        if (!survey.hints[bone].confirms(part) || survey.sides[bone] != side || humanoid.role_of_bone(bone) != none)
            continue;
        const int rank = 1 + (survey.hints[bone].names_only(part) ? 1 : 0) + (survey.skinned[bone] ? 2 : 0);
        if (rank > best_rank) {
            best = bone;
            best_rank = rank;
        }
    }
    return best;
}

void find_named_spine(const Survey& survey, Humanoid& humanoid) {
    std::vector<int> spine;
    for (int bone = 0; bone < std::ssize(survey.bones); ++bone) {
        if (survey.hints[bone].confirms(Part::Spine) && survey.sides[bone] == BodySide::Middle &&
            (survey.skinned[bone] || !survey.has_skin))
            spine.push_back(bone);
    }
    const int head = humanoid(Part::Head);
    if (head != none)
        std::ranges::stable_sort(spine, std::greater(), [&](int bone) { return survey.distance(bone, head); });
    if (humanoid(Part::Hips) == none && !spine.empty()) {
        humanoid(Part::Hips) = spine[0];
        humanoid.doubtful.set(role_of(Part::Hips));
        spine.erase(spine.begin());
    }
    share_out_spine(spine, humanoid);
}

} // namespace

Humanoid find_by_names(const Survey& survey) {
    Humanoid humanoid;
    for (const int side : both_sides) {
        // The shoulder comes after the arm, which may be called so too.
        for (const Part part : {Part::UpperLeg, Part::LowerLeg, Part::Foot, Part::Toes, Part::UpperArm, Part::LowerArm,
                                Part::Hand, Part::Shoulder})
            humanoid(part, side) =
                best_named(survey, humanoid, part, side == left_side ? BodySide::Left : BodySide::Right);
    }
    for (const Part part : {Part::Hips, Part::Neck, Part::Head})
        humanoid(part) = best_named(survey, humanoid, part, BodySide::Middle);
    find_named_spine(survey, humanoid);
    if (!humanoid.missing().empty())
        return humanoid;

    humanoid.is_upright = stands_on_two_legs(survey, humanoid) && !is_built_like_a_dragon(survey, humanoid);
    if (humanoid.is_upright) {
        settle_sides(survey, humanoid);
        for (const int side : both_sides)
            find_fingers(survey, side, humanoid);
    }
    return humanoid;
}

} // namespace rigscope::retarget
