#include "base/text.h"
#include "drivers/solvers.h"
#include "scene/pose_request.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

/// Nothing stands for "auto".
using AxisOrAuto = std::optional<SignedAxis>;

Parameter<AxisOrAuto> axis_or_auto(std::string name) {
    return parsed(std::move(name), [](std::string_view text) -> Result<AxisOrAuto> {
        if (equal_ignoring_case(text, "auto"))
            return std::nullopt;
        return parse_axis(text).transform([](SignedAxis axis) { return std::optional(axis); });
    });
}

SignedAxis forward_axis(const Model& model, int pitch_bone, const AxisOrAuto& chosen) {
    return chosen ? *chosen : nearest_axis(model, pitch_bone, heading_of(model, pitch_bone));
}

SignedAxis up_axis(const Model& model, int yaw_bone, const AxisOrAuto& chosen) {
    return chosen ? *chosen : nearest_axis(model, yaw_bone, direction_of(model.source.up));
}

TargetId add_target_at(Task& task, const glm::vec3& position) {
    std::vector<Target>& targets = task.document().targets;
    targets.push_back(
        {.name = std::format("Target {}", targets.size() + 1), .position = position, .id = {task.state().fresh_id()}});
    return targets.back().id;
}

void add_aim_entry(Task& task, const Aim& bones, TargetId target, const AxisOrAuto& forward, const AxisOrAuto& up) {
    const Model& model = *task.instance().model;
    task.entry().aims.push_back({.yaw_bone = task.names().bone(bones.yaw_bone),
                                 .pitch_bone = task.names().bone(bones.pitch_bone),
                                 .target = target,
                                 .forward = forward_axis(model, bones.pitch_bone, forward),
                                 .up = up_axis(model, bones.yaw_bone, up)});
}

Result<> aim_at(Task& task, const AimRequest& request, const std::optional<AxisOrAuto>& forward,
                const std::optional<AxisOrAuto>& up) {
    const Result<Aim> bones = find_aim_bones(request, task.instance().model->bones);
    if (!bones)
        return fail(task.about_the_model(bones.error()));
    const Choices& choices = task.state().choices;
    add_aim_entry(task, *bones, add_target_at(task, request.target), forward.value_or(choices.aim_forward),
                  up.value_or(choices.aim_up));
    return {};
}

void set_aim_forward(Task& task, const AxisOrAuto& axis) {
    task.state().choices.aim_forward = axis;
    for (AimEntry& aim : task.entry().aims) {
        if (const int bone = task.names().find(aim.pitch_bone); bone != none)
            aim.forward = forward_axis(*task.instance().model, bone, axis);
    }
}

void set_aim_up(Task& task, const AxisOrAuto& axis) {
    task.state().choices.aim_up = axis;
    for (AimEntry& aim : task.entry().aims) {
        if (const int bone = task.names().find(aim.yaw_bone); bone != none)
            aim.up = up_axis(*task.instance().model, bone, axis);
    }
}

Result<TurnRequest> parse_spin(std::string_view text) {
    return parse_turn(text).and_then([](const TurnRequest& turn) -> Result<TurnRequest> {
        if (turn.space != Space::Local)
            return fail("a bone spins only about its own axis");
        return turn;
    });
}

Result<> spin_bone(Task& task, const TurnRequest& spin) {
    return task.bone(spin.bone).transform([&](int bone) {
        task.entry().spins.push_back(
            {task.names().bone(bone), spin.axis, static_cast<float>(std::clamp(spin.angle_degrees, -1e9, 1e9))});
    });
}

/// The scene's first, or a new one ahead of the bone.
TargetId usual_target(Task& task, int bone) {
    if (!task.document().targets.empty())
        return task.document().targets[0].id;
    const Model& model = *task.instance().model;
    const glm::vec3 ahead =
        glm::mat3(task.pose().world.model_to_world) * body_axes(model) * glm::vec3(0.2F, 0.12F, 0.5F);
    return add_target_at(task, task.pose().world.pivots[bone] + ahead * model.rest_bounds.diagonal());
}

/// The turret and the cannon, if the bone is either. Otherwise the bone yaws, and its first child pitches.
Aim usual_aim_bones(const Instance& instance, int bone) {
    const Skeleton& bones = instance.model->bones;
    const int turret = instance.setup.drives[0].bone;
    const int cannon = instance.setup.drives[1].bone;
    int yaw = bone;
    if (bone == cannon)
        yaw = turret != none ? turret : std::max(bones[bone].parent, 0);
    if (cannon != none && (yaw == turret || in_subtree(bones, yaw, cannon)))
        return {yaw, cannon};
    return {yaw, std::min(yaw + 1, bones[yaw].subtree_end - 1)};
}

enum class DriverKind : uint8_t { Spin, Swing, Aim, LookAt, Reach, Limits, Spring };

Result<> add_usual_driver(Task& task, int kind, const std::string& name) {
    const Result<int> bone = task.bone(name);
    if (!bone)
        return fail(bone.error());
    const Model& model = *task.instance().model;
    const BonePath path = task.names().bone(*bone);
    const int sideways = static_cast<int>(nearest_axis(model, *bone, upright_axes(model.source.up)[0])) % 3;
    switch (static_cast<DriverKind>(kind)) {
    case DriverKind::Spin: task.entry().spins.push_back({path, sideways}); break;
    case DriverKind::Swing: task.entry().swings.push_back({path, sideways}); break;
    case DriverKind::Spring: task.entry().springs.push_back({path}); break;
    case DriverKind::Limits:
        if (!task.instance().setup.drivers.limits.contains(*bone))
            task.entry().limits[path] = {};
        break;
    case DriverKind::Aim: {
        const Aim bones = usual_aim_bones(task.instance(), *bone);
        add_aim_entry(task, bones, usual_target(task, bones.pitch_bone), std::nullopt, std::nullopt);
        break;
    }
    case DriverKind::LookAt:
        task.entry().look_ats.push_back(
            {path, usual_target(task, *bone), nearest_axis(model, *bone, body_axes(model)[2])});
        break;
    case DriverKind::Reach:
        if (!fits(Reach{*bone}, model.bones))
            return fail(task.about_the_model({std::format("'{}' has no two bones above it to bend", printable(name))}));
        task.entry().reaches.push_back({path, add_target_at(task, task.pose().world.pivots[*bone])});
        break;
    }
    loop_first_clips(task.document());
    return {};
}

Result<> set_limits(Task& task, const std::string& name, const glm::vec3& low, const glm::vec3& high) {
    return task.bone(name).transform([&](int bone) {
        erase_bone(task.entry().limits, task.names(), bone);
        task.entry().limits[task.names().bone(bone)] = {low, high};
    });
}

Result<> remove_limits(Task& task, const std::string& name) {
    return task.bone(name).transform([&](int bone) { erase_bone(task.entry().limits, task.names(), bone); });
}

} // namespace

void remove_target_at(Document& document, size_t place) {
    const TargetId id = document.targets.at(place).id;
    document.targets.erase(document.targets.begin() + static_cast<ptrdiff_t>(place));
    const auto follows_it = [id](const auto& driver) { return driver.target == id; };
    for (Shared<InstanceEntry>& shared : document.instances) {
        InstanceEntry entry = *shared;
        std::erase_if(entry.aims, follows_it);
        std::erase_if(entry.look_ats, follows_it);
        std::erase_if(entry.reaches, follows_it);
        visit_references(entry, {.target = [id](TargetId& other) { other = other == id ? TargetId{} : other; }});
        if (entry != *shared)
            shared = std::move(entry);
    }
}

std::vector<Operation> driver_operations() {
    return {
        operation("spin", "Keep a bone turning about its own axis", spin_bone,
                  parsed("BONE=AXIS:DEGREES_PER_SECOND", parse_spin)),
        operation("aim", "Point the pitch bone at a world point", aim_at,
                  parsed("YAW_BONE,PITCH_BONE=X,Y,Z", parse_aim), maybe(axis_or_auto("FORWARD")),
                  maybe(axis_or_auto("UP"))),
        operation("aim-forward", "The pitch bone's axis that points, in every aim: +z by default; auto guesses it",
                  set_aim_forward, axis_or_auto("AXIS")),
        operation("aim-up", "The axis that the yaw bone turns about, in every aim: by default its most upright",
                  set_aim_up, axis_or_auto("AXIS")),
        operation("add-driver", "Give a bone a driver, with guessed axes and a target, and loop the clips",
                  add_usual_driver, choice({"spin", "swing", "aim", "look-at", "reach", "limits", "spring"}),
                  word("BONE")),
        operation("limits", "Bound a bone's turn from its rest rotation, in degrees about x, y and z", set_limits,
                  word("BONE"), point("LEAST"), point("MOST")),
        operation("remove-limits", "Let it turn freely", remove_limits, word("BONE")),
        operation(
            "target", "Add a point for drivers to follow",
            [](Task& task, const glm::vec3& position) { add_target_at(task, position); }, point()),
    };
}

} // namespace rigscope::operations
