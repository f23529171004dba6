#include "clips/body.h"

#include "base/text.h"
#include "pose/sample.h"
#include "pose/world.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rigscope {
namespace {

/// Targets, such as "Spot01.Target", and what they belong to, which some exporters write as a plain node.
std::set<std::string> names_of_aimed_things(const Skeleton& bones) {
    constexpr std::string_view suffix = ".target";
    std::set<std::string> names;
    for (const Bone& bone : bones) {
        if (to_lower(bone.name).ends_with(suffix))
            names.insert({bone.name, bone.name.substr(0, bone.name.size() - suffix.size())});
    }
    return names;
}

float lowest_pivot(const WorldPose& world, std::span<const int> body, const glm::vec3& up) {
    float lowest = std::numeric_limits<float>::max();
    for (const int bone : body)
        lowest = std::min(lowest, glm::dot(world.pivots[bone], up));
    return lowest;
}

} // namespace

std::vector<int> body_bones(const Skeleton& bones) {
    const bool has_joints = std::ranges::count(bones, BoneKind::Joint, &Bone::kind) > 0;
    const std::set<std::string> aimed = names_of_aimed_things(bones);
    std::vector<int> body;
    for (int index = 0; index < std::ssize(bones); ++index) {
        const Bone& bone = bones[index];
        const bool is_equipment =
            bone.kind == BoneKind::Camera || bone.kind == BoneKind::Light || aimed.contains(bone.name);
        if (bone.kind == BoneKind::Joint ||
            (!is_equipment && (!has_joints || std::ranges::binary_search(body, bone.parent))))
            body.push_back(index);
    }
    if (body.empty()) {
        body.resize(bones.size());
        std::iota(body.begin(), body.end(), 0);
    }
    return body;
}

Bounds body_bounds(const Model& model, const WorldPose& rest) {
    if (!model.placements.empty())
        return model.rest_bounds;
    Bounds bounds;
    for (const int bone : body_bones(model.bones)) {
        if (is_finite(rest.pivots[bone]))
            bounds.include(rest.pivots[bone]);
    }
    return bounds;
}

float measure_rise(const Clip& clip, const Model& model, std::span<const int> body, const WorldPose& rest) {
    constexpr int looks = 16;
    const glm::vec3 up = direction_of(model.source.up);
    LocalPose pose;
    WorldPose world;
    set_to_rest(model, pose);
    std::array<float, looks> heights{};
    for (int look = 0; look < looks; ++look) {
        sample_clip(clip, clip.duration_seconds * look / (looks - 1), pose);
        compute_world(model.bones, pose.bones, {}, world);
        heights.at(look) = lowest_pivot(world, body, up);
    }
    // Not the very lowest: a capture may begin with one frame of its rest pose.
    std::ranges::sort(heights);
    const float rise = heights[1] - lowest_pivot(rest, body, up);
    return std::isfinite(rise) ? rise : 0;
}

} // namespace rigscope
