#include "view/driver_marks.h"

namespace rigscope {
namespace {

constexpr Color target_color(255, 92, 72, 255);
constexpr Color faint_target_color(255, 92, 72, 110);

} // namespace

void sketch_targets(const Scene& scene, Sketch& sketch) {
    for (int index = 0; index < std::ssize(scene.targets); ++index) {
        const Target& target = scene.targets[index];
        constexpr int pieces = 64;
        for (int piece = 0; target.circle_radius > 0 && piece < pieces; piece += 2)
            sketch.line(target_position(scene, index, target.period_seconds * piece / pieces),
                        target_position(scene, index, target.period_seconds * (piece + 1) / pieces), 1.2F,
                        faint_target_color);
        const glm::vec3 position = target_position(scene, index, scene.clock.time_seconds);
        sketch.dot(position, 9, target_color);
        sketch.dot(position, 6, {255, 255, 255, 255});
        sketch.dot(position, 3, target_color);
    }
}

void sketch_aims(const Scene& scene, const Pose& pose, Sketch& sketch) {
    for (const Aim& aim : scene.active_instance()->setup.drivers.aims) {
        const glm::mat3 axes(pose.world.bone_to_world[aim.pitch_bone]);
        const glm::vec3 breech = pose.world.pivots[aim.pitch_bone] + axes * aim.barrel;
        const float range = glm::distance(breech, target_position(scene, aim.target, scene.clock.time_seconds));
        sketch.line(breech, breech + normalize_or(axes * direction_of(aim.forward), glm::vec3(0)) * range, 1.2F,
                    faint_target_color);
    }
}

void sketch_limits(const Scene& scene, const Pose& pose, const Gizmo& gizmo, Sketch& sketch) {
    const Instance& instance = *scene.active_instance();
    const int bone = scene.selected_bone;
    const auto found = instance.setup.drivers.limits.find(bone);
    if (found == instance.setup.drivers.limits.end())
        return;
    const Limit& limit = found->second;
    const glm::quat& rest = instance.model->bones[bone].rest.rotation;
    const glm::vec3 angles = angles_within(limit, rest, pose.local.bones[bone].rotation);
    const glm::mat3 rest_axes =
        turned_axes(pose, bone) * glm::mat3_cast(glm::conjugate(pose.local.bones[bone].rotation) * rest);
    for (int axis = 0; axis < 3; ++axis) {
        const float span = limit.high_degrees[axis] - limit.low_degrees[axis];
        if (span >= 360)
            continue;
        const auto rim = [&](float degrees) {
            glm::vec3 turns = angles * glm::vec3(glm::greaterThan(glm::ivec3(0, 1, 2),
                                                                  glm::ivec3(axis))); // later turns carry this one
            turns[axis] = degrees;
            const glm::vec3 arm = rest_axes * (glm::quat(from_euler_degrees(turns)) * glm::mat3(1)[axis == 2 ? 1 : 2]);
            return gizmo.pivot + normalize_or(arm, glm::vec3(0)) * gizmo.radius * 0.88F;
        };
        const Color color = axis_colors.at(axis);
        constexpr int slices = 40;
        const auto slice_rim = [&](int slice) {
            return rim(limit.low_degrees[axis] + span * static_cast<float>(slice) / slices);
        };
        for (int slice = 0; slice < slices; ++slice)
            sketch.face(gizmo.pivot, slice_rim(slice), slice_rim(slice + 1), Color(glm::u8vec3(color), 46));
        sketch.path(std::array{slice_rim(0), gizmo.pivot, slice_rim(slices)}, 1.2F, color);
        sketch.dot(rim(angles[axis]), 3.5F, color);
    }
}

} // namespace rigscope
