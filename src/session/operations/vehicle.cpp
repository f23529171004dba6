#include "base/text.h"
#include "drivers/readout.h"
#include "drivers/solvers.h"
#include "scene/evaluate.h"
#include "session/operations/groups.h"

#include <algorithm>
#include <format>

namespace rigscope::operations {
namespace {

void set_control(Task& task, const VehicleControl& control, float degrees) {
    const glm::vec2 range = range_of(control, task.instance().setup);
    const float bounded = std::clamp(degrees, range.x, range.y);
    for (const DriveBinding& hinge : control.hinges) {
        BoneEdit edit = task.instance().edit_of(hinge.bone);
        edit.in(Space::Local).turn_degrees[hinge.axis] = hinge.reversed ? 0 - bounded : bounded;
        store_edit(task, hinge.bone, edit);
    }
}

Result<> move_control(Task& task, const std::string& name, double degrees) {
    std::vector<std::string> names;
    for (const VehicleControl& control : task.vehicle_controls()) {
        if (equal_ignoring_case(names.emplace_back(control.name), name)) {
            set_control(task, control, static_cast<float>(degrees));
            return {};
        }
    }
    return fail(task.about_the_model(
        {names.empty() ? "it has no turret and no wheels"
                       : std::format("it has no control '{}', but {}", printable(name), join(names, ", "))}));
}

/// Lets an aim solve it on a copy, and keeps what that added to the clip as the controls' edits.
void turn_controls_to(Task& task, const VehicleControl& turret, const VehicleControl* cannon, const glm::vec3& point) {
    const Model& model = *task.instance().model;
    const int yaw = turret.hinges[0].bone;
    const int pitch = cannon != nullptr ? cannon->hinges[0].bone : yaw;
    Scene scene = task.scene();
    InstanceSetup& setup = scene.active_instance()->setup;
    for (const int bone : {yaw, pitch})
        setup.edits[bone].in(Space::Local).turn_degrees = glm::vec3(0);
    Pose before;
    Pose after;
    Evaluator().evaluate(scene, scene.active, scene.clock.time_seconds, before);
    setup.drivers.aims = {{.yaw_bone = yaw,
                           .pitch_bone = pitch,
                           .target = static_cast<int>(scene.targets.size()),
                           .forward = nearest_axis(model, pitch, heading_of(model, pitch)),
                           .up = nearest_axis(model, yaw, direction_of(model.source.up))}};
    scene.targets.push_back({.position = point});
    Evaluator().evaluate(scene, scene.active, scene.clock.time_seconds, after);

    for (const VehicleControl* control : {&turret, cannon}) {
        if (control == nullptr)
            continue;
        const auto [bone, axis, reversed] = control->hinges[0];
        const float degrees = twist_degrees(before.local.bones[bone].rotation, after.local.bones[bone].rotation, axis);
        set_control(task, *control, std::round(reversed ? -10 * degrees : 10 * degrees) / 10);
    }
}

Result<> point_turret(Task& task, const glm::vec3& point) {
    const VehicleControl* const turret = first_control(task.vehicle_controls(), VehicleControl::Kind::Turret);
    if (turret == nullptr)
        return fail(task.about_the_model({"it has no turret"}));
    const std::vector<Aim>& aims = task.instance().setup.drivers.aims;
    if (const auto aim = std::ranges::find(aims, turret->hinges[0].bone, &Aim::yaw_bone); aim != aims.end())
        task.document().targets[aim->target].position = point;
    else
        turn_controls_to(task, *turret, first_control(task.vehicle_controls(), VehicleControl::Kind::Cannon), point);
    return {};
}

} // namespace

void keep_within_controls(const Task& task, int bone, BoneEdit& edit) {
    for (const VehicleControl& control : task.vehicle_controls()) {
        const DriveBinding& hinge = control.hinges[0];
        if (hinge.bone != bone || task.instance().setup.drivers.limits.contains(bone))
            continue;
        const float sense = hinge.reversed ? -1 : 1;
        const float now = degrees_of(control, task.instance());
        const glm::vec2 range = range_of(control, task.instance().setup);
        float& degrees = edit.in(Space::Local).turn_degrees[hinge.axis];
        degrees = sense * std::clamp(sense * degrees, std::min(range.x, now), std::max(range.y, now));
    }
}

std::vector<Operation> vehicle_operations() {
    return {
        operation("control", "Set a vehicle's turret, cannon, hatch, steering or wheels, within its guessed limits",
                  move_control, word("NAME"), number("DEGREES", -1e6, 1e6))
            .overriding(Overrides::SameFirstWord),
        operation("point-turret",
                  "Turn a vehicle's turret and cannon to a world point, or move their aim's target there", point_turret,
                  point()),
    };
}

} // namespace rigscope::operations
