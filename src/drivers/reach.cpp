#include "drivers/solvers.h"
#include "errors/assert.h"
#include "model/index.h"
#include <algorithm>
#include <cmath>
#include <functional>

namespace rigscope {
namespace {

/// The unit part of a vector that is square to an axis; zero if it has next to none.
glm::vec3 across(const glm::vec3& vector, const glm::vec3& axis) {
    const glm::vec3 part = vector - axis * glm::dot(vector, axis);
    return glm::length(part) > 1e-3F * glm::length(vector) ? glm::normalize(part) : glm::vec3(0);
}

/// Twists the upper bone so that a joint which is bent at rest bends the same way.
void align_hinge(int upper, int middle, int end, const glm::vec3& goal, Poser& poser) {
    const Skeleton& bones = poser.bones();
    const glm::vec3 length =
        normalize_or(poser.to_frame(upper, poser.pivot(middle) - poser.pivot(upper)), glm::vec3(0));
    const glm::vec3 lower_at_rest =
        (transform_point(to_matrix(bones[middle].rest), bones[end].rest.translation) - bones[middle].rest.translation) *
        scale_after_turn(poser.pose(), upper);
    constexpr float visibly_bent = 0.05F;
    if (glm::length(glm::cross(normalize_or(lower_at_rest, length), length)) > visibly_bent)
        poser.turn(upper, length,
                   signed_angle(lower_at_rest, poser.to_frame(upper, goal - poser.pivot(middle)), length));
}

enum class Hinge : uint8_t { AsAtRest, AsPosed };

void bend_limb(const TwoBones& limb, const glm::vec3& target, const std::optional<glm::vec3>& pole, Hinge hinge,
               Poser& poser) {
    const auto [upper, middle, end] = limb;
    const glm::vec3 root = poser.pivot(upper);
    const glm::vec3 toward = normalize_or(target - root, normalize_or(poser.pivot(end) - root, {0, -1, 0}));
    poser.point(upper, poser.pivot(end) - root, toward);

    glm::vec3 side(0);
    for (const glm::vec3& hint : {pole.value_or(root) - root, poser.pivot(middle) - root,
                                  poser.to_world(upper, {0, 0, 1}), poser.to_world(upper, {1, 0, 0})})
        side = side == glm::vec3(0) ? across(hint, toward) : side;

    // Under an uneven scale the limbs' lengths change as they turn, so it may take a few rounds.
    constexpr int most_rounds = 24;
    for (int round = 0; round < most_rounds; ++round) {
        const float first = glm::distance(root, poser.pivot(middle));
        const float second = glm::distance(poser.pivot(middle), poser.pivot(end));
        const float span = std::clamp(glm::distance(root, target), std::abs(first - second), first + second);
        const float along = span > 0 ? (first * first - second * second + span * span) / (2 * span) : 0;
        // A little to the side even at full stretch, which keeps the twist from jumping there.
        const glm::vec3 joint =
            toward * along + side * std::max(std::sqrt(std::max(first * first - along * along, 0.0F)), 1e-3F * first);
        poser.point(upper, poser.pivot(middle) - root, joint);
        if (hinge == Hinge::AsAtRest)
            align_hinge(upper, middle, end, root + toward * span, poser);
        poser.point(middle, poser.pivot(end) - poser.pivot(middle), root + toward * span - poser.pivot(middle));
        if (glm::distance(poser.pivot(end), root + toward * span) < 1e-4F * (first + second))
            break;
    }
}

/// Bends a limb that is about straight a little, so that it has a side to keep.
void start_bend(const TwoBones& limb, const glm::vec3& side, Poser& poser) {
    const auto lower = [&] { return normalize_or(poser.pivot(limb.end) - poser.pivot(limb.middle), glm::vec3(0)); };
    const glm::vec3 along = normalize_or(poser.pivot(limb.middle) - poser.pivot(limb.upper), glm::vec3(0));
    if (glm::dot(lower(), along) < std::cos(glm::radians(12.0F)))
        return;
    const glm::vec3 wanted = side != glm::vec3(0) ? side : along - lower();
    std::vector<glm::vec3> sides;
    for (const glm::vec3& axis : {glm::vec3(0, 0, 1), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)}) {
        const glm::vec3 swung = normalize_or(glm::cross(poser.to_world(limb.middle, axis), along), glm::vec3(0));
        sides.insert(sides.end(), {swung, -swung});
    }
    std::ranges::stable_sort(sides, std::greater(), [&](const glm::vec3& one) { return glm::dot(one, wanted); });
    sides.insert(sides.begin(), across(wanted, along));
    for (const glm::vec3& tried : sides) {
        const glm::vec3 bent = normalize_or(along - 0.5F * tried, along);
        poser.point(limb.middle, lower(), bent);
        if (tried != glm::vec3(0) && glm::distance(lower(), bent) < 0.05F) // the limit has let it
            return;
        poser.point(limb.middle, lower(), along);
    }
}

} // namespace

void solve(const Reach& reach, const glm::vec3& target, const std::optional<glm::vec3>& pole, Poser& poser) {
    RIGSCOPE_ASSERT(fits(reach, poser.bones()));
    const int middle = poser.bones()[reach.bone].parent;
    bend_limb({poser.bones()[middle].parent, middle, reach.bone}, target, pole, Hinge::AsAtRest, poser);
}

void pull(const TwoBones& limb, const glm::vec3& target, const glm::vec3& side, Poser& poser) {
    RIGSCOPE_ASSERT(is_index_of(limb.end, poser.bones()));
    start_bend(limb, side, poser);
    bend_limb(limb, target, std::nullopt, Hinge::AsPosed, poser);
    // Where a limit has stopped one joint, the other makes up for what it can.
    constexpr int rounds = 16;
    const float length = glm::distance(poser.pivot(limb.upper), poser.pivot(limb.middle));
    for (int round = 0; round < rounds && glm::distance(poser.pivot(limb.end), target) > 1e-3F * length; ++round) {
        for (const int joint : {limb.middle, limb.upper})
            poser.point(joint, poser.pivot(limb.end) - poser.pivot(joint), target - poser.pivot(joint));
    }
}

bool fits(const Reach& reach, const Skeleton& bones) {
    RIGSCOPE_ASSERT(is_index_of(reach.bone, bones));
    return bones[reach.bone].parent != none && bones[bones[reach.bone].parent].parent != none;
}

} // namespace rigscope
