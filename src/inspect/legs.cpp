#include "inspect/legs.h"

#include "clips/body.h"
#include "inspect/lying_down.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

Foot foot_at(int ankle, int hip, const Skeleton& bones, const WorldPose& rest, const Legs& legs) {
    constexpr size_t most_bones = 6;
    Foot foot{hip, {}, glm::dot(rest.pivots[ankle], legs.up)};
    for (int bone = ankle; bone < bones[ankle].subtree_end && foot.bones.size() < most_bones; ++bone) {
        if (glm::distance(rest.pivots[bone], rest.pivots[ankle]) > 0.5F * legs.length)
            continue; // such as a knee's pole target
        foot.bones.push_back(bone);
        foot.rest_height = std::min(foot.rest_height, glm::dot(rest.pivots[bone], legs.up));
    }
    return foot;
}

void add_human_legs(const retarget::Humanoid& humanoid, const Skeleton& bones, const WorldPose& rest, Legs& legs) {
    using retarget::Part;
    const auto place = [&](Part part) { return rest.pivots[humanoid(part)]; };
    legs.length = glm::distance(place(Part::UpperLeg), place(Part::LowerLeg)) +
                  glm::distance(place(Part::LowerLeg), place(Part::Foot));
    for (const int side : retarget::both_sides)
        legs.feet.push_back(foot_at(humanoid(Part::Foot, side), humanoid(Part::UpperLeg, side), bones, rest, legs));
}

int ancestor_count(const Skeleton& bones, int bone) {
    int count = 0;
    for (int above = bones[bone].parent; above != none; above = bones[above].parent)
        ++count;
    return count;
}

/// A foot is where a chain comes down into the lowest quarter of the body, and stays there.
void add_creature_legs(const Skeleton& bones, const WorldPose& rest, Legs& legs) {
    constexpr size_t most_feet = 12;
    const std::vector<int> body = body_bones(bones);
    const auto height = [&](int bone) { return glm::dot(rest.pivots[bone], legs.up); };
    const auto [lowest, highest] = std::ranges::minmax(body, {}, height);
    const float span = height(highest) - height(lowest);
    const float line = height(lowest) + 0.25F * span;
    const auto is_joint = [&](int bone) { return bone != none && bones[bone].kind == BoneKind::Joint; };
    legs.length = 0.5F * span;

    std::vector<Foot> ends;
    for (const int bone : body) {
        const int knee = bones[bone].parent;
        if (!is_joint(knee) || !is_joint(bones[knee].parent) || height(knee) <= line || height(bone) > line)
            continue;
        const auto subtree = std::span(rest.pivots).subspan(bone, bones[bone].subtree_end - bone);
        if (std::ranges::all_of(subtree, [&](const glm::vec3& pivot) { return glm::dot(pivot, legs.up) <= line; }))
            ends.push_back(foot_at(bone, bones[knee].parent, bones, rest, legs));
    }
    if (ends.size() > most_feet)
        return;
    for (const Foot& end : ends) { // a tail or a trunk has no twin
        const auto is_twin = [&](const Foot& other) {
            return &other != &end && std::abs(other.rest_height - end.rest_height) < 0.1F * span &&
                   ancestor_count(bones, other.hip) == ancestor_count(bones, end.hip);
        };
        if (std::ranges::any_of(ends, is_twin))
            legs.feet.push_back(end);
    }
}

} // namespace

Legs find_legs(const Instance& instance) {
    const Model& model = *instance.model;
    const Pose rest = rest_pose(model);
    if (!std::ranges::all_of(rest.world.pivots, [](const glm::vec3& pivot) { return is_finite(pivot); }))
        return {};
    const std::optional<Bearing> bearing = bearing_if_lying_down(instance);
    Legs legs{.up = direction_of(bearing ? bearing->up : model.source.up)};
    const retarget::Humanoid humanoid = retarget::find_humanoid(model, instance.library->sources.body.joints);
    if (humanoid.is_whole())
        add_human_legs(humanoid, model.bones, rest.world, legs);
    else
        add_creature_legs(model.bones, rest.world, legs);
    return legs.length > 0 && std::isfinite(legs.length) ? legs : Legs();
}

} // namespace rigscope
