#include "base/text.h"
#include "scene/lookup.h"
#include "scene/named_pose.h"
#include "scene/pose_request.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

using OptionalWord = std::optional<std::string>;

Result<> rotate_bone(Task& task, const TurnRequest& turn) {
    return task.bone(turn.bone).transform([&](int bone) {
        BoneEdit edit = task.instance().edit_of(bone);
        add_turn(edit, turn.space, turn.axis, std::fmod(turn.angle_degrees, 360.0));
        store_edit(task, bone, edit);
    });
}

Result<> edit_bone(Task& task, const std::string& name, const std::vector<Assignment>& assignments) {
    return task.bone(name).and_then([&](int bone) {
        BoneEdit edit = task.instance().edit_of(bone);
        return assign(edit, assignments, {task.instance().id, task.names()}).transform([&] {
            store_edit(task, bone, edit);
        });
    });
}

Result<> reset_bone(Task& task, const std::string& name) {
    return task.bone(name).transform([&](int bone) { erase_bone(task.entry().edits, task.names(), bone); });
}

void reset_all(Task& task) {
    task.entry().edits.clear();
    task.entry().morph_weights.clear();
}

Result<> set_morph(Task& task, const std::string& name, const std::optional<double>& weight) {
    const Result<int> morph = task.names().typed_morph(name);
    if (!morph)
        return fail(task.about_the_model(morph.error()));
    if (weight)
        task.entry().morph_weights[task.names().morph(*morph)] = static_cast<float>(*weight);
    else
        task.entry().morph_weights.erase(task.names().morph(*morph));
    return {};
}

/// The script gets the turn that came of it, which does not depend on how the time was cut into frames.
void hold_arrow(Task& task, int arrow, double seconds) {
    const KeyPair keys = arrow < 2 ? KeyPair::LeftRight : KeyPair::UpDown;
    const int bound = task.instance().setup.drives.at(static_cast<size_t>(keys)).bone;
    const int bone = bound != none ? bound : task.scene().selected_bone;
    task.record_as({});
    if (bone == none)
        return;
    Instance driven = task.instance();
    drive(driven, keys, bone, arrow % 2 == 0 ? -seconds : seconds);
    BoneEdit wanted = driven.edit_of(bone);
    keep_within_controls(task, bone, wanted);
    const BoneEdit edit = store_edit(task, bone, wanted);
    task.record_as({call_of("edit", word_for_bone(driven.model->bones, bone),
                            assignment("local.turn", edit.in(Space::Local).turn_degrees))});
}

Result<> bind_arrows(Task& task, int keys, const OptionalWord& name) {
    return (name ? task.bone(*name) : none).transform([&](int bone) {
        const DriveBinding binding =
            bone == none ? DriveBinding{} : natural_binding(*task.instance().model, bone, static_cast<KeyPair>(keys));
        task.entry().arrow_keys.at(keys) = {task.names().bone(bone), binding.axis, binding.reversed};
    });
}

void store_pose_of(InstanceEntry& entry, const std::string& name) {
    const auto same = std::ranges::find(entry.poses, name, &PoseEntry::name);
    (same == entry.poses.end() ? entry.poses.emplace_back() : *same) = {name, entry.edits, entry.morph_weights};
}

void store_current_pose(Task& task, const std::string& name) {
    store_pose_of(task.entry(), name);
}

Result<int> pose_named(Task& task, const std::string& name) {
    std::vector<std::string> names;
    for (const NamedPose& pose : task.instance().setup.poses)
        names.push_back(pose.name);
    const int place = index_with_key(names, name);
    if (place == none)
        return fail(task.about_the_model({std::format("no pose is named '{}'", printable(name))}));
    return place;
}

Result<> recall_named_pose(Task& task, const std::string& name) {
    return pose_named(task, name).transform([&](int place) {
        InstanceEntry& entry = task.entry();
        entry.edits = entry.poses[place].edits;
        entry.morph_weights = entry.poses[place].morph_weights;
    });
}

Result<> copy_named_pose(Task& task, const std::string& name, const std::string& instance) {
    const Result<int> place = pose_named(task, name);
    const Result<int> index = task.instance_in_scene(instance);
    if (!place || !index)
        return fail((place ? index : place).error());
    const NamedPose& pose = task.instance().setup.poses[*place];
    Instance other = task.scene().instances[*index];
    const size_t unfit = copy_pose(pose, *task.instance().model, other);

    const Names& names = task.state().resolver.names(*index);
    InstanceEntry& entry = task.entry_of(other.id);
    entry.edits.clear();
    entry.morph_weights.clear();
    for (const auto& [bone, edit] : other.setup.edits)
        entry.edits[names.bone(bone)] = edit;
    for (const auto& [morph, weight] : other.setup.morph_weights)
        entry.morph_weights[names.morph(morph)] = weight;
    store_pose_of(entry, pose.name);
    task.outcome().status = std::format("Copied '{}' to {}", pose.name, entry.name);
    if (unfit > 0)
        task.warn(other.file.path, std::format("{} lacks {} of the pose", entry.name, counted(unfit, "part")));
    return {};
}

Result<> hide_subtree(Task& task, const std::string& name, bool hidden) {
    return task.bone(name).transform([&](int bone) {
        erase_bone(task.entry().hidden, task.names(), bone);
        if (hidden)
            task.entry().hidden.insert(task.names().bone(bone));
    });
}

Result<> isolate_subtree(Task& task, const OptionalWord& name) {
    return (name ? task.bone(*name) : none).transform([&](int bone) {
        task.entry().isolated = task.names().bone(bone);
    });
}

void show_all(Task& task) {
    task.entry().hidden.clear();
    task.entry().isolated = {};
}

} // namespace

BoneEdit store_edit(Task& task, int bone, const BoneEdit& wanted) {
    Instance limited = task.instance();
    limited.set_edit(bone, wanted);
    erase_bone(task.entry().edits, task.names(), bone);
    if (limited.setup.edits.contains(bone))
        task.entry().edits[task.names().bone(bone)] = limited.edit_of(bone);
    return limited.edit_of(bone);
}

std::vector<Operation> pose_operations() {
    std::vector<Operation> table{
        operation("rotate", "Turn a bone further, in local, parent or world space", rotate_bone,
                  parsed("BONE=AXIS:DEGREES[:SPACE]", parse_turn)),
        operation("edit", "Set parts of a bone's edit, as in local.turn=0,45,0 world.move=0,1,0 scale=2,2,2", edit_bone,
                  word("BONE"), any_number_of(address_and_value()))
            .overriding(Overrides::SameAddresses),
        operation("reset", "Remove a bone's edit", reset_bone, word("BONE")),
        operation("reset-all", "Remove every edit and morph weight", reset_all),
        operation("morph", "Set a morph's weight; without one it follows the clip again", set_morph, word("MORPH"),
                  maybe(number("WEIGHT", -1e9, 1e9)))
            .overriding(Overrides::SameFirstWord),
        operation("arrow", "Hold an arrow key for this long", hold_arrow, choice({"right", "left", "down", "up"}),
                  number("SECONDS", -1e6, 1e6)),
        operation("bind-arrows", "Have a pair of arrow keys turn this bone, or else the selected one", bind_arrows,
                  choice({"left-right", "up-down"}), maybe(word("BONE"))),
        operation("store-pose", "Keep the edits and morph weights under a name", store_current_pose, word("NAME")),
        operation("recall-pose", "Go back to a named pose", recall_named_pose, word("NAME")),
        operation("copy-pose", "Give a named pose to another instance", copy_named_pose, word("NAME"),
                  word("INSTANCE")),
        operation("hide", "Hide what a bone and those below it move", hide_subtree, word("BONE"), on_or_off()),
        operation("isolate", "Show only that; without a bone, all again", isolate_subtree, maybe(word("BONE"))),
        operation("show-all", "Undo all hiding and isolating", show_all),
    };
    std::ranges::move(limb_operations(), std::back_inserter(table));
    return table;
}

} // namespace rigscope::operations
