#include "retarget/find/limbs.h"

#include "retarget/geometry.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace rigscope::retarget {
namespace {

constexpr int most_bones_a_segment = 5;
constexpr size_t most_limbs = 300;
constexpr size_t most_pairs = 40;
constexpr float least_quality = -3.5F;

float excess(float value, float allowed) {
    return std::max(0.0F, value - allowed);
}

bool forks(const Survey& survey, int bone) {
    return std::ranges::count_if(survey.children[bone], [&](int child) {
               return !survey.children[child].empty() && !survey.is_prop(child);
           }) >= 2;
}

/// What speaks against a bone lying inside a segment. Twist bones divide one evenly, and in a straight line.
float cost_of_passing(const Survey& survey, int bone, int top, int bottom) {
    const glm::vec3 span = survey.at[bottom] - survey.at[top];
    const glm::vec3 offset = (survey.at[bone] - survey.at[top]) / glm::length(span);
    const float along = glm::dot(offset, unit(span));
    const float aside = glm::length(across(offset, unit(span)));
    if (aside < 0.01F && (std::abs(along) < 0.01F || std::abs(along - 1) < 0.01F))
        return 0.05F;
    if (survey.hints[bone].kind == NameHint::Kind::Twist)
        return 2 * aside;
    const bool divides_evenly = aside < 0.03F && std::abs(along - 0.5F) < 0.27F;
    return (divides_evenly ? 0.5F : 0.8F) + 4 * aside + (forks(survey, bone) ? 0.5F : 0);
}

float quality_of(const Survey& survey, const Limb& limb, Part root) {
    const auto [top, middle, end] = limb.joints;
    const float proportion = std::log(survey.distance(top, middle) / survey.distance(middle, end));
    float quality = -2 * excess(std::abs(proportion - 0.05F), 0.2F);
    for (int place = 0; place < 3; ++place) {
        const int joint = limb.joints.at(place);
        const NameHint& hint = survey.hints[joint];
        const Part part = part_along(root, place);
        quality += hint.names_only(part) ? 0.6F : hint.confirms(part) ? 0.4F : hint.contradicts(part) ? -0.5F : 0;
        if (place == 0)
            continue;
        for (int bone = survey.parent(joint); bone != limb.joints.at(place - 1); bone = survey.parent(bone))
            quality -= cost_of_passing(survey, bone, limb.joints.at(place - 1), joint);
    }
    if (survey.has_skin && !survey.deforms[middle])
        quality -= 2; // the animator's copy of the limb
    if (forks(survey, end) && root == Part::UpperArm)
        quality += 0.4F;
    return quality;
}

template <typename Item, typename Length>
void keep_best(std::vector<Item>& items, size_t most, const Length& length) {
    std::vector<std::pair<float, size_t>> ranks; // the best comes first, and of equals the earlier
    ranks.reserve(items.size());
    for (size_t i = 0; i < items.size(); ++i)
        ranks.emplace_back(-items[i].quality - length_weight * std::log(std::invoke(length, items[i])), i);
    std::ranges::sort(ranks);
    std::vector<Item> best(std::min(items.size(), most));
    for (size_t i = 0; i < best.size(); ++i)
        best[i] = items[ranks[i].second];
    items = std::move(best);
}

std::vector<int> near_ancestors(const Survey& survey, int bone) {
    std::vector<int> above;
    for (bone = survey.parent(bone); bone != none && above.size() < most_bones_a_segment; bone = survey.parent(bone))
        above.push_back(bone);
    return above;
}

/// For each bone, how many steps it is below the nearest one with several children.
std::vector<int> steps_below_a_fork(const Survey& survey) {
    std::vector<int> steps(survey.bones.size(), std::numeric_limits<int>::max() / 2);
    for (size_t bone = 0; bone < steps.size(); ++bone) {
        if (const int parent = survey.bones[bone].parent; parent != none)
            steps[bone] = survey.children[parent].size() > 1 ? 1 : steps[parent] + 1;
    }
    return steps;
}

std::vector<Limb> likely_limbs(const Survey& survey, Part root) {
    const std::vector<int> steps = steps_below_a_fork(survey);
    std::vector<Limb> limbs;
    for (int end = 0; end < std::ssize(survey.bones); ++end) {
        if (steps[end] > 3 * most_bones_a_segment)
            continue;
        for (const int middle : near_ancestors(survey, end)) {
            const float lower = survey.distance(middle, end);
            for (const int top : near_ancestors(survey, middle)) {
                const float upper = survey.distance(top, middle);
                if (!(upper > 0.33F * lower && lower > 0.33F * upper) || steps[top] > most_bones_a_segment)
                    continue;
                Limb limb{{top, middle, end}, upper + lower};
                limb.quality = quality_of(survey, limb, root);
                if (limb.quality > least_quality && std::isfinite(limb.length))
                    limbs.push_back(limb);
            }
        }
    }
    keep_best(limbs, most_limbs, &Limb::length);
    return limbs;
}

std::optional<LimbPair> paired(const Survey& survey, const Limb& a, const Limb& b, Part root) {
    const auto upper = [&](const Limb& limb) { return survey.distance(limb.joints[0], limb.joints[1]); };
    const float unlikeness = (std::abs(upper(a) - upper(b)) + std::abs(a.length - b.length)) / a.length;
    if (unlikeness > 0.25F)
        return std::nullopt;
    int fork = a.joints[0];
    for (int step = 0; step < most_bones_a_segment && fork != none && !in_subtree(survey.bones, fork, b.joints[0]);
         ++step)
        fork = survey.parent(fork);
    if (fork == none || fork == a.joints[0] || fork == b.joints[0] || !in_subtree(survey.bones, fork, b.joints[0]))
        return std::nullopt;

    LimbPair pair{{a, b}};
    const float half_width = survey.distance(a.joints[0], b.joints[0]) / 2 / pair.length();
    const float beyond = std::min(survey.reach[a.joints[2]], survey.reach[b.joints[2]]) / pair.length();
    const float lopsided = std::abs(survey.distance(fork, a.joints[0]) - survey.distance(fork, b.joints[0]));
    if (half_width < 0.02F || half_width > 1.2F || (root == Part::UpperLeg && beyond > 1.2F))
        return std::nullopt;
    const bool is_arm = root == Part::UpperArm;
    pair.quality = (a.quality + b.quality) / 2 - 4 * unlikeness - 2 * lopsided / pair.length() -
                   2 * excess(half_width, is_arm ? 0.65F : 0.3F) - 8 * excess(is_arm ? 0.16F : 0.05F, half_width) -
                   std::min(2 * excess(beyond, 0.6F), 1.5F);
    if (survey.sides[a.joints[0]] != BodySide::Middle && survey.sides[a.joints[0]] == survey.sides[b.joints[0]])
        pair.quality -= 1;
    return pair.quality > least_quality ? std::optional(pair) : std::nullopt;
}

} // namespace

std::vector<LimbPair> limb_pairs(const Survey& survey, Part root) {
    const std::vector<Limb> limbs = likely_limbs(survey, root);
    std::vector<LimbPair> pairs;
    for (size_t a = 0; a < limbs.size(); ++a) {
        for (size_t b = a + 1; b < limbs.size(); ++b) {
            if (const std::optional<LimbPair> pair = paired(survey, limbs[a], limbs[b], root))
                pairs.push_back(*pair);
        }
    }
    keep_best(pairs, most_pairs, &LimbPair::length);
    return pairs;
}

} // namespace rigscope::retarget
