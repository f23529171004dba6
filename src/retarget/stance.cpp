#include "retarget/stance.h"

#include "errors/assert.h"
#include "pose/bind_pose.h"
#include "pose/world.h"
#include "retarget/find/finders.h"
#include "retarget/geometry.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

using Points = std::vector<glm::vec3>;

constexpr std::array limb_parts{Part::UpperArm, Part::LowerArm, Part::Hand, Part::UpperLeg, Part::LowerLeg, Part::Foot};

float leg_length(const Points& at, const Humanoid& humanoid) {
    float sum = 0;
    for (const int side : both_sides) {
        const glm::vec3& knee = at[humanoid(Part::LowerLeg, side)];
        sum += glm::distance(at[humanoid(Part::UpperLeg, side)], knee) +
               glm::distance(knee, at[humanoid(Part::Foot, side)]);
    }
    return sum / 2;
}

/// How far the limbs are from being each other's mirror images and the legs from being straight, in legs.
float unevenness(const Points& at, const Humanoid& humanoid) {
    const Trunk trunk(at, humanoid);
    const float leg = leg_length(at, humanoid);
    float sum = 0;
    for (const Part part : limb_parts)
        sum += glm::distance(glm::reflect(at[humanoid(part, left_side)] - trunk.pelvis, trunk.left),
                             at[humanoid(part, right_side)] - trunk.pelvis);
    const float reach = glm::distance(at[humanoid(Part::UpperLeg)], at[humanoid(Part::Foot)]);
    return sum / (limb_parts.size() * leg) + std::max(0.0F, 0.93F - reach / leg);
}

/// A bind pose may be in other units, mirrored, or stated for only some of the bones.
bool is_the_same_body(const WorldPose& a, const WorldPose& b, const Humanoid& humanoid) {
    const float leg = leg_length(a.pivots, humanoid);
    const float scale = leg / leg_length(b.pivots, humanoid);
    const auto agree = [&](int from, int to) {
        const float difference =
            glm::distance(a.pivots[from], a.pivots[to]) - scale * glm::distance(b.pivots[from], b.pivots[to]);
        return std::abs(difference) < 0.12F * leg && (glm::determinant(glm::dmat3(a.bone_to_world[to])) < 0) ==
                                                         (glm::determinant(glm::dmat3(b.bone_to_world[to])) < 0);
    };
    return std::ranges::all_of(both_sides, [&](int side) {
        return agree(humanoid(Part::Hips), humanoid(Part::UpperLeg, side)) &&
               agree(humanoid(Part::Hips), humanoid(Part::UpperArm, side)) &&
               agree(humanoid(Part::UpperLeg, side), humanoid(Part::LowerLeg, side)) &&
               agree(humanoid(Part::UpperArm, side), humanoid(Part::LowerArm, side));
    });
}

/// Bodies are built along the axes, so what is near one is taken to be on it.
glm::quat squared_up(const Points& at, const Humanoid& humanoid, const glm::vec3& stated_up, float slack_degrees) {
    const Trunk trunk(at, humanoid);
    const glm::vec3 feet = (at[humanoid(Part::Foot, left_side)] + at[humanoid(Part::Foot, right_side)]) / 2.0F;
    const glm::vec3 body = unit(trunk.shoulders - feet);
    glm::vec3 up = degrees_apart(body, stated_up) < 2 * slack_degrees ? stated_up : nearest_axis(body);
    if (degrees_apart(body, up) > 2 * slack_degrees)
        up = body;
    const glm::vec3 left = unit(across(trunk.left, up));
    return frame_of(
        unit(across(degrees_apart(left, nearest_axis(left)) < slack_degrees ? nearest_axis(left) : left, up)), up);
}

/// The pose with its body moved as one, and what holds the body as it is at rest.
Pose with_body_moved(const Model& model, const Humanoid& humanoid, const Pose& pose, const glm::mat4& move) {
    Pose moved = rest_pose(model);
    std::vector<bool> in_body(model.bones.size(), false);
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        const int parent = model.bones[bone].parent;
        BoneTransform& local = moved.local.bones[bone];
        if (parent != none && in_body[parent]) {
            local = pose.local.bones[bone];
            in_body[bone] = true;
        } else if (humanoid.role_of_bone(bone) != none) {
            const glm::mat4 above = parent == none ? glm::mat4(1) : moved.world.bone_to_world[parent];
            const glm::quat turn = rotation_of(move * pose.world.bone_to_world[bone]) *
                                   glm::conjugate(rotation_of(moved.world.bone_to_world[bone]));
            local.rotation = glm::conjugate(rotation_of(above)) * turn * rotation_of(above) * local.rotation;
            local.translation =
                transform_point(inverse_or_identity(above), transform_point(move, pose.world.pivots[bone]));
            in_body[bone] = true;
        }
    }
    compute_world(model.bones, moved.local.bones, {}, moved.world);
    return moved;
}

Pose most_even_pose(const Model& model, const Humanoid& humanoid, const Pose& rest) {
    Pose bound{.local = bind_pose(model)};
    compute_world(model.bones, bound.local.bones, {}, bound.world);
    const bool is_better = unevenness(bound.world.pivots, humanoid) < unevenness(rest.world.pivots, humanoid) - 0.01F;
    return is_better && is_the_same_body(rest.world, bound.world, humanoid) ? bound : rest;
}

/// That of the lower ankle at rest, or a little less if that foot stands on its toes.
float ankle_height(const Points& rest, const Stance& stance, const Humanoid& humanoid) {
    const glm::vec3 up = stance.axes * upward;
    const Points& neutral = stance.neutral.world.pivots;
    float lowest = std::numeric_limits<float>::max();
    float flat = lowest;
    for (const int side : both_sides) {
        const int foot = humanoid(Part::Foot, side);
        lowest = std::min(lowest, glm::dot(rest[foot], up));
        if (const int toes = humanoid(Part::Toes, side); toes != none && stance.is_even)
            flat = std::min(flat, glm::dot(rest[toes] + neutral[foot] - neutral[toes], up));
    }
    return std::clamp(flat, lowest - 0.12F * stance.leg, lowest);
}

} // namespace

Stance stance_of(const Model& model, const Humanoid& humanoid) {
    RIGSCOPE_ASSERT(humanoid.is_whole());
    const Pose rest = standing_pose(model, humanoid);
    const Points& at = rest.world.pivots;
    const glm::vec3 stated_up = direction_of(model.source.up);
    Stance stance{.axes = squared_up(at, humanoid, stated_up, 30), .leg = leg_length(at, humanoid)};
    if (!(stance.leg > 0) || !std::isfinite(stance.leg))
        stance.leg = 1;

    const Pose even = most_even_pose(model, humanoid, rest);
    const glm::quat leaning = squared_up(even.world.pivots, humanoid, stated_up, 8);
    const glm::vec3 pelvis = Trunk(at, humanoid).pelvis;
    const float resize = stance.leg / leg_length(even.world.pivots, humanoid);
    glm::mat4 move(glm::mat3_cast(stance.axes * glm::conjugate(leaning)) * (std::isfinite(resize) ? resize : 1));
    move[3] = glm::vec4(pelvis - transform_point(move, Trunk(even.world.pivots, humanoid).pelvis), 1);
    stance.neutral = with_body_moved(model, humanoid, even, move);
    // A sculpted body is seldom quite symmetric. A bare skeleton that is not so rests in a moment of its clip.
    stance.is_even = unevenness(stance.neutral.world.pivots, humanoid) < (model.placements.empty() ? 0.06F : 0.09F);

    const glm::vec3 up = stance.axes * upward;
    stance.origin = across(pelvis, up) + up * ankle_height(at, stance, humanoid);
    return stance;
}

} // namespace rigscope::retarget
