#include "retarget/humanoid.h"

#include "base/text.h"
#include "pose/bind_pose.h"
#include "pose/sample.h"
#include "pose/world.h"
#include "retarget/find/finders.h"

#include <algorithm>
#include <format>

namespace rigscope::retarget {
namespace {

Humanoid as_stated(const Model& model) {
    Humanoid humanoid;
    for (const auto& [name, bone] : model.humanoid) {
        if (const int role = role_named(name); role != none)
            humanoid.bones.at(role) = bone;
    }
    return humanoid;
}

Pose first_frame_of(const Model& model) {
    Pose pose = rest_pose(model);
    sample_clip(model.clips.at(0), 0, pose.local);
    compute_world(model.bones, pose.local.bones, {}, pose.world);
    return pose;
}

/// Only if the bones have their lengths at rest too, since a retargeted clip only turns them.
Humanoid as_found_in_a_clip(const Model& model, const Survey& at_rest) {
    const Survey moving(model, first_frame_of(model).world.pivots);
    Humanoid found = find_by_shape(moving);
    if (!found.is_whole())
        return {};
    const int thigh = found(Part::UpperLeg);
    const int shin = found(Part::LowerLeg);
    found.stands_only_in_clips = true;
    return std::abs(at_rest.distance(thigh, shin) / moving.distance(thigh, shin) - 1) < 0.1F ? found : Humanoid();
}

Humanoid as_found(const Model& model) {
    Survey survey(model, rest_pose(model).world.pivots);
    if (Humanoid found = find_by_shape(survey); found.is_whole())
        return found;
    if (survey.has_skin) { // its rest pose may be a moment of a clip, in which it does not stand
        WorldPose bound;
        compute_world(model.bones, bind_pose(model).bones, {}, bound);
        std::swap(survey.at, bound.pivots);
        if (Humanoid found = find_by_shape(survey); found.is_whole())
            return found;
        std::swap(survey.at, bound.pivots);
    }
    Humanoid named = find_by_names(survey);
    // Captures have no meshes, and a beast that rears in its first frame is still a beast.
    if (named.is_whole() || model.clips.empty() || !model.placements.empty())
        return named;
    const Humanoid moving = as_found_in_a_clip(model, survey);
    return moving.is_whole() ? moving : named;
}

void apply_choices(const Skeleton& bones, const JointChoices& choices, Humanoid& humanoid) {
    for (const auto& [name, bone_name] : choices) {
        const int role = role_named(name);
        const std::vector<int> matching = bone_name.empty() ? std::vector{none} : bones_matching(bones, bone_name);
        if (role == none || matching.empty()) {
            humanoid.lost_choices.push_back(bone_name);
            continue;
        }
        std::ranges::replace(humanoid.bones, matching[0], none); // a bone has one role
        humanoid.bones.at(role) = matching[0];
        humanoid.doubtful.reset(role);
        humanoid.is_upright = true; // the user knows best
    }
}

} // namespace

std::vector<std::string> Humanoid::missing() const {
    std::vector<std::string> names;
    for (int role = 0; role < role_count; ++role) {
        if (is_required(role) && bones.at(role) == none)
            names.push_back(role_name(role));
    }
    return names;
}

int Humanoid::role_of_bone(int bone) const {
    const auto* const found = std::ranges::find(bones, bone);
    return bone == none || found == bones.end() ? none : static_cast<int>(found - bones.begin());
}

Humanoid find_humanoid(const Model& model, const JointChoices& choices) {
    Humanoid humanoid = as_stated(model);
    if (!humanoid.is_whole()) {
        humanoid = as_found(model);
        for (const auto& [name, bone] : model.humanoid) {
            if (const int role = role_named(name); role != none) {
                std::ranges::replace(humanoid.bones, bone, none);
                humanoid.bones.at(role) = bone;
            }
        }
    }
    apply_choices(model.bones, choices, humanoid);
    return humanoid;
}

Pose standing_pose(const Model& model, const Humanoid& humanoid) {
    return humanoid.stands_only_in_clips ? first_frame_of(model) : rest_pose(model);
}

HumanoidTable table_of(const Humanoid& humanoid) {
    HumanoidTable table;
    for (int role = 0; role < (humanoid.is_whole() ? role_count : 0); ++role) {
        if (humanoid.bones.at(role) != none)
            table.emplace(role_name(role), humanoid.bones.at(role));
    }
    return table;
}

std::string shortfall_of(const Humanoid& humanoid) {
    const std::vector<std::string> missing = humanoid.missing();
    return missing.empty() ? "its joints do not form a human body that stands on two legs"
                           : std::format("it lacks {}", join(missing, ", "));
}

} // namespace rigscope::retarget
