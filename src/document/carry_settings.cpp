#include "document/carry_settings.h"

#include "document/applied_fixes.h"
#include "fixes/turn.h"

namespace rigscope {
namespace {

using SpaceChange = SettingsCarrier::Change;

/// Each matrix is a factor times a turn in which axes change places.
SpaceChange change_between(const glm::mat3& from, const glm::mat3& to) {
    const float before = glm::length(from[0]);
    const float after = glm::length(to[0]);
    return {glm::mat3(glm::round(to[0] / after), glm::round(to[1] / after), glm::round(to[2] / after)) *
                glm::transpose(glm::mat3(glm::round(from[0] / before), glm::round(from[1] / before),
                                         glm::round(from[2] / before))),
            after / before};
}

/// Renumbers an axis, and returns whether it now points the other way.
bool carry_axis(int& axis, const SpaceChange& change) {
    const SignedAxis now = nearest_axis(change.turn[axis]);
    axis = static_cast<int>(now) % 3;
    return now >= SignedAxis::MinusX;
}

void carry_direction(SignedAxis& axis, const SpaceChange& change) {
    axis = nearest_axis(change.turn * direction_of(axis));
}

void carry_space_edit(SpaceEdit& edit, const SpaceChange& change) {
    edit.move = change.turn * edit.move * change.factor + 0.0F; // adding 0 turns -0 into 0
    if (change.turn == glm::mat3(1) || edit.turn_degrees == glm::vec3(0))
        return;
    const glm::dquat turn = glm::quat_cast(glm::dmat3(change.turn));
    const glm::dvec3 degrees = to_euler_degrees(turn * from_euler_degrees(edit.turn_degrees) * glm::conjugate(turn),
                                                change.turn * edit.turn_degrees);
    edit.turn_degrees = glm::round(degrees * 1e4) / 1e4 + 0.0;
}

glm::vec3 carried_scale(const glm::vec3& scale, const SpaceChange& change) {
    return glm::mat3(glm::abs(change.turn[0]), glm::abs(change.turn[1]), glm::abs(change.turn[2])) * scale;
}

} // namespace

SpaceChange SettingsCarrier::of_model() const {
    const auto space = [](const Prototype& prototype) {
        return prototype.instance->fixes ? prototype.instance->fixes->model_space : glm::mat3(1);
    };
    return change_between(space(before_), space(after_));
}

SpaceChange SettingsCarrier::of_bone(const BonePath& bone) const {
    if (before_.names->find(bone) == none || after_.names->find(bone) == none)
        return of_model();
    const auto space = [&](const Prototype& prototype) {
        const std::shared_ptr<const AppliedFixes>& fixes = prototype.instance->fixes;
        return fixes ? glm::mat3(fixes->bone_spaces[prototype.names->find(bone)]) : glm::mat3(1);
    };
    return change_between(space(before_), space(after_));
}

SpaceChange SettingsCarrier::of_parent(const BonePath& bone) const {
    const int index = before_.names->find(bone);
    const int parent = index == none ? none : before_.instance->model->bones[index].parent;
    return parent == none ? of_model() : of_bone(before_.names->bone(parent));
}

SpaceChange SettingsCarrier::of_space(const BonePath& bone, Space space, const Change& world) const {
    if (space == Space::World)
        return world;
    return space == Space::Local ? of_bone(bone) : of_parent(bone);
}

void SettingsCarrier::carry_edit(const BonePath& bone, BoneEdit& edit, const Change& world) const {
    for (const Space space : all_spaces)
        carry_space_edit(edit.in(space), of_space(bone, space, world));
    edit.scale = carried_scale(edit.scale, of_bone(bone));
}

void SettingsCarrier::carry_edits(std::map<BonePath, BoneEdit>& edits, const Change& world) const {
    for (auto& [bone, edit] : edits)
        carry_edit(bone, edit, world);
}

void SettingsCarrier::carry_drivers(InstanceEntry& entry) const {
    for (SpinEntry& spin : entry.spins) {
        if (carry_axis(spin.axis, of_bone(spin.bone)))
            spin.degrees_per_second = 0 - spin.degrees_per_second;
    }
    for (SwingEntry& swing : entry.swings) {
        if (carry_axis(swing.axis, of_bone(swing.bone)))
            swing.amplitude_degrees = 0 - swing.amplitude_degrees;
    }
    for (AimEntry& aim : entry.aims) {
        const Change pitch = of_bone(aim.pitch_bone);
        carry_direction(aim.up, of_bone(aim.yaw_bone));
        carry_direction(aim.forward, pitch);
        aim.barrel = pitch.turn * aim.barrel * pitch.factor + 0.0F;
    }
    for (LookAtEntry& look : entry.look_ats)
        carry_direction(look.forward, of_bone(look.bone));
    for (auto& [bone, limit] : entry.limits) {
        const glm::mat3 turn = of_bone(bone).turn;
        const glm::vec3 one_end = turn * limit.low_degrees + 0.0F;
        const glm::vec3 other_end = turn * limit.high_degrees + 0.0F;
        limit = {glm::min(one_end, other_end), glm::max(one_end, other_end)};
    }
}

void SettingsCarrier::carry(InstanceEntry& entry, const InstanceEntry& former) const {
    const auto placed = [](const InstanceEntry& any) {
        return glm::mat3_cast(glm::quat(from_euler_degrees(any.rotation_degrees)));
    };
    Change world = of_model();
    if (world.turn != glm::mat3(1) || entry.rotation_degrees != former.rotation_degrees)
        world.turn = placed(entry) * world.turn * glm::transpose(placed(former));
    if (entry.scale.x != former.scale.x)
        world.factor *= entry.scale.x / former.scale.x;

    carry_edits(entry.edits, world);
    for (PoseEntry& pose : entry.poses)
        carry_edits(pose.edits, world);
    for (RevisionEntry& revision : entry.revisions) {
        for (auto& [bone, keys] : revision.bone_keys) {
            for (BoneKey& key : keys)
                carry_edit(bone, key.offset, of_model());
        }
    }
    carry_drivers(entry);
    for (PinEntry& pin : entry.pins) {
        if (carry_axis(pin.axis, of_space(pin.bone, pin.space, world)))
            pin.low_degrees = 0 - std::exchange(pin.high_degrees, 0 - pin.low_degrees);
    }
    for (std::optional<BindingEntry>& keys : entry.arrow_keys) {
        if (keys && !keys->bone.text.empty())
            keys->reversed = keys->reversed != carry_axis(keys->axis, of_bone(keys->bone));
    }
}

void SettingsCarrier::carry_prop(InstanceEntry& prop) const {
    const Change change = of_bone(prop.attachment.bone);
    prop.position = change.turn * prop.position * change.factor + 0.0F;
    prop.scale *= change.factor;
    if (change.turn != glm::mat3(1))
        prop.rotation_degrees =
            stored_degrees(glm::quat_cast(change.turn) * glm::quat(from_euler_degrees(prop.rotation_degrees)));
}

} // namespace rigscope
