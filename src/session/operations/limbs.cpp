#include "base/text.h"
#include "document/humanoid_of.h"
#include "inspect/measure.h"
#include "retarget/mirror.h"
#include "scene/limb_edit.h"
#include "session/operations/groups.h"

#include <format>

// Edits of several bones at once.
namespace rigscope::operations {
namespace {

/// The script gets the turns that came of it, which do not depend on the way that a drag took.
Result<> pull_bone(Task& task, const std::string& name, const glm::vec3& target) {
    const Result<int> end = task.bone(name);
    if (!end)
        return fail(end.error());
    const Instance& instance = task.instance();
    const Result<PulledLimb> pulled =
        pull_limb(instance, humanoid_of(instance), task.pose(), *end, target, task.scene().clock.time_seconds);
    if (!pulled)
        return fail(task.about_the_model(pulled.error()));

    task.record_as({});
    bool is_pinned = false;
    for (const auto& [bone, wanted] : pulled->edits) {
        const BoneEdit before = instance.edit_of(bone);
        const BoneEdit edit = store_edit(task, bone, wanted);
        is_pinned |= glm::distance(edit.in(Space::Local).turn_degrees, wanted.in(Space::Local).turn_degrees) > 0.01F;
        Call call = call_of("edit", word_for_bone(instance.model->bones, bone));
        for (const Space space : all_spaces) {
            if (space == Space::Local || edit.in(space) != before.in(space))
                call.words.push_back(assignment(std::format("{}.turn", name_of(space)), edit.in(space).turn_degrees));
        }
        task.recorded().push_back(std::move(call));
    }
    if (!task.is_attended() && (is_pinned || pulled->short_by > 0)) // in the window one sees it
        task.warn(instance.file.path, is_pinned
                                          ? std::format("a pin's limits keep '{}' from that point", printable(name))
                                          : std::format("'{}' stops {} short of that point", printable(name),
                                                        meters_text(pulled->short_by * meters_per_unit(task.scene()))));
    return {};
}

void mirror_morph_weights(Task& task, const retarget::Mirror& mirror) {
    const MorphWeights& weights = task.instance().setup.morph_weights;
    std::erase_if(task.entry().morph_weights,
                  [&](const auto& entry) { return task.names().find(entry.first) != none; });
    for (const auto& [morph, weight] : weights)
        task.entry().morph_weights[task.names().morph(mirror.twin_of_morph(morph))] = weight;
}

/// Each bone gives its edit to its twin. So the whole body changes sides, and one arm is copied to the other.
Result<> mirror_pose(Task& task, const std::optional<std::string>& name) {
    const Result<int> top = name ? task.bone(*name) : none;
    if (!top)
        return fail(top.error());
    const Instance& instance = task.instance();
    const Skeleton& bones = instance.model->bones;
    const retarget::Mirror mirror(*instance.model, humanoid_of(instance));
    const int end = *top == none ? static_cast<int>(bones.size()) : bones[*top].subtree_end;
    std::vector<std::string> lone;
    for (int bone = std::max(*top, 0); bone < end; ++bone) {
        const bool is_edited = instance.setup.edits.contains(bone);
        if (is_edited || instance.setup.edits.contains(mirror.twin_of(bone)))
            store_edit(task, mirror.twin_of(bone),
                       is_edited ? mirror.mirrored(instance.edit_of(bone), bone, task.pose().world.model_to_world)
                                 : BoneEdit{});
        if (is_edited && mirror.is_lone(bone))
            lone.push_back(printable(bones[bone].name));
    }
    if (*top == none)
        mirror_morph_weights(task, mirror);
    if (!lone.empty())
        task.warn(instance.file.path,
                  std::format("no twin was found for '{}', which stayed on the same side", join(lone, "', '")));
    return {};
}

} // namespace

std::vector<Operation> limb_operations() {
    return {
        operation("pull", "Bring a hand, a foot or any bone to a point, by turning the two joints above it", pull_bone,
                  word("BONE"), point()),
        operation("mirror-pose", "Swap the left and right of the edits and morphs, or mirror a subtree to its twin",
                  mirror_pose, maybe(word("BONE"))),
    };
}

} // namespace rigscope::operations
