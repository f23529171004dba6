#include "retarget/joint_axes.h"

#include "pose/unbaked.h"
#include "retarget/geometry.h"

#include <algorithm>
#include <utility>

namespace rigscope::retarget {
namespace {

glm::mat4 parent_to_world(const PosedSkeleton& skeleton, int bone) {
    const int parent = skeleton.bones[bone].parent;
    return parent == none ? glm::mat4(1) : skeleton.pose.world.bone_to_world[parent];
}

/// A bone that matches, and whose parent matches its match's parent.
struct SharedBone {
    int own = none;
    int other = none;
    glm::vec3 own_span; ///< from the parent, in the world
    glm::vec3 other_span;
};

std::vector<SharedBone> shared_bones(const PosedSkeleton& from, const PosedSkeleton& to, std::span<const int> matches) {
    std::vector<SharedBone> shared;
    float longest = 0;
    for (int bone = 0; bone < std::ssize(matches); ++bone) {
        const int parent = from.bones[bone].parent;
        const int match = matches[bone];
        if (match == none || parent == none || matches[parent] == none || matches[parent] != to.bones[match].parent)
            continue;
        shared.push_back({bone, match, from.pose.world.pivots[bone] - from.pose.world.pivots[parent],
                          to.pose.world.pivots[match] - to.pose.world.pivots[matches[parent]]});
        longest = std::max(longest, glm::length(shared.back().own_span));
    }
    std::erase_if(shared, [&](const SharedBone& bone) {
        return !(glm::length(bone.own_span) > 1e-3F * longest && glm::length(bone.other_span) > 0);
    });
    return shared;
}

/// Another than the usual one only if it fits clearly better.
glm::quat best_quarter_turns(std::span<const SharedBone> shared, const glm::quat& usual) {
    const auto fit_of = [&](const glm::quat& turn) {
        float sum = 0;
        for (const SharedBone& bone : shared)
            sum += glm::dot(turn * unit(bone.own_span), unit(bone.other_span));
        return sum / static_cast<float>(std::max<size_t>(shared.size(), 1));
    };
    glm::quat best = usual;
    float best_fit = fit_of(usual) + 0.15F;
    for (int left = 0; left < 6; ++left) {
        for (int up = 0; up < 6; ++up) {
            const glm::quat turn =
                frame_of(direction_of(static_cast<SignedAxis>(left)), direction_of(static_cast<SignedAxis>(up)));
            const float fit = fit_of(turn) - 1e-3F * radians_between(turn, usual);
            if (left % 3 != up % 3 && fit > best_fit) {
                best = turn;
                best_fit = fit;
            }
        }
    }
    return best;
}

/// A bone's roll does not show in where its child is. It does if both have one shape though that child is turned.
bool differ_in_roll(const PosedSkeleton& from, const PosedSkeleton& to, std::span<const SharedBone> shared,
                    const glm::quat& turn) {
    const auto lies_alike = [&](const SharedBone& bone) {
        return degrees_apart(turn * bone.own_span, bone.other_span) < 3;
    };
    const auto is_rolled = [&](const SharedBone& bone) {
        return radians_between(turn * rotation_of(parent_to_world(from, bone.own)),
                               rotation_of(parent_to_world(to, bone.other))) > glm::radians(20.0F);
    };
    return std::ranges::all_of(shared, lies_alike) && std::ranges::count_if(shared, is_rolled) > 1;
}

} // namespace

void carry_track(const PosedSkeleton& from, const PosedSkeleton& to, int match, const glm::mat3& space, Track& track) {
    const int bone = std::exchange(track.target, match);
    const BoneTransform& own = from.pose.local.bones[bone];
    const BoneTransform& other = to.pose.local.bones[match];
    const glm::mat4 own_parent = parent_to_world(from, bone);
    const glm::mat4 other_parent = parent_to_world(to, match);
    const glm::quat between = glm::conjugate(rotation_of(other_parent)) * rotation_of(space) * rotation_of(own_parent);
    const glm::mat3 moves = glm::mat3(inverse_or_identity(other_parent)) * space * glm::mat3(own_parent);
    const glm::quat after = glm::conjugate(own.rotation) * glm::conjugate(between) * other.rotation;
    const glm::mat3 axes = glm::mat3_cast(after); // the match's, along the bone's own

    turn_angles(track, between, after);
    for (glm::vec4& value : track.values) {
        const glm::vec3 vector(value);
        switch (track.channel) {
        case Channel::Translation: value = {other.translation + moves * (vector - own.translation), 0}; break;
        case Channel::Rotation: value = to_track_value(glm::normalize(between * to_rotation(value) * after)); break;
        case Channel::Origin:
            value = {other.origin + glm::conjugate(other.rotation) * (moves * (own.rotation * (vector - own.origin))),
                     0};
            break;
        case Channel::Scale: {
            const glm::vec3 growth = is_finite(vector / own.scale) ? vector / own.scale : vector;
            for (int axis = 0; axis < 3; ++axis)
                value[axis] = other.scale[axis] * glm::dot(axes[axis] * axes[axis], growth);
            break;
        }
        case Channel::Shear: value = {other.shear + vector - own.shear, 0}; break;
        case Channel::Visibility:
        case Channel::MorphWeight: break;
        }
    }
}

Likeness compare_skeletons(const Model& from, const Model& to, std::span<const int> matches) {
    const Pose own_rest = rest_pose(from);
    const Pose other_rest = rest_pose(to);
    const PosedSkeleton own{from.bones, own_rest};
    const PosedSkeleton other{to.bones, other_rest};
    const std::vector<SharedBone> shared = shared_bones(own, other, matches);
    const auto ratio_of = [](const SharedBone& bone) {
        return glm::length(bone.other_span) / glm::length(bone.own_span);
    };
    std::vector<float> ratios(shared.size());
    std::ranges::transform(shared, ratios.begin(), ratio_of);
    std::ranges::sort(ratios);
    const float size = ratios.empty() ? static_cast<float>(from.source.meters_per_unit / to.source.meters_per_unit)
                                      : ratios[ratios.size() / 2];
    const glm::quat turn = best_quarter_turns(
        shared, glm::quat_cast(upright_axes(to.source.up) * glm::transpose(upright_axes(from.source.up))));

    // Where a bone is in its parent's space does not depend on the pose, unless clips slide it, as they do a few.
    const auto is_askew = [&](const SharedBone& bone) {
        return degrees_apart(from.bones[bone.own].rest.translation, to.bones[bone.other].rest.translation) > 25;
    };
    const auto is_stretched = [&](const SharedBone& bone) { return std::abs(ratio_of(bone) / size - 1) > 0.03F; };
    const auto few = std::max<ptrdiff_t>(1, std::ssize(shared) / 6);
    return {.same_axes = std::ranges::count_if(shared, is_askew) <= few && !differ_in_roll(own, other, shared, turn),
            .same_lengths = std::ranges::count_if(shared, is_stretched) <= few,
            .space = glm::mat3_cast(turn) * size};
}

} // namespace rigscope::retarget
