#include "session/operations/fix_list.h"

#include "document/applied_fixes.h"
#include "document/carry_settings.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

/// An instance that was placed to match the world's axes and units still matches them when its own have changed.
void match_world_again(InstanceEntry& entry, const Source& before, const Source& after) {
    if (before.up != after.up && entry.attachment == BoneOfInstance{}) {
        const glm::quat back = glm::quat_cast(upright_axes(before.up) * glm::transpose(upright_axes(after.up)));
        entry.rotation_degrees = stored_degrees(glm::quat(from_euler_degrees(entry.rotation_degrees)) * back);
    }
    entry.scale *= static_cast<float>(after.meters_per_unit / before.meters_per_unit);
}

/// Whether a fix sets outright all that the one before it did.
bool supersedes(const Fix& fix, const Fix& last) {
    constexpr std::array outright{FixKind::Height,     FixKind::Meters,      FixKind::Stand, FixKind::RenameBone,
                                  FixKind::RenameClip, FixKind::FourWeights, FixKind::Pivot, FixKind::Texture};
    return fix.kind == last.kind && fix.subject == last.subject && fix.map == last.map &&
           std::ranges::count(outright, fix.kind) > 0;
}

} // namespace

void change_fixed_alike(Task& task, const std::function<void(InstanceEntry&)>& change) {
    const std::vector<Fix> fixes = task.entry().files.fixes;
    change_copies(task, [&](InstanceEntry& entry) {
        if (entry.files.fixes == fixes)
            change(entry);
    });
}

void set_fixes(Task& task, const std::vector<Fix>& fixes) {
    Assets& assets = task.state().assets;
    InstanceFiles files = task.entry().files;
    const SharedPrototype before = assets.prototype(files);
    const InstanceFiles& first = task.document().instances[0]->files;
    const bool sets_the_world = !task.document().world && first.model == files.model && first.fixes == files.fixes;
    files.fixes = fixes;
    const SharedPrototype after = assets.prototype(files);
    const Model& model = *after->instance->model;

    const SettingsCarrier carrier(*before, *after);
    std::set<InstanceId> changed;
    change_fixed_alike(task, [&](InstanceEntry& entry) {
        const InstanceEntry former = entry;
        entry.files.fixes = fixes;
        if (!sets_the_world)
            match_world_again(entry, before->instance->model->source, model.source);
        carrier.carry(entry, former);
        changed.insert(entry.id);
    });
    for (Shared<InstanceEntry>& entry : task.document().instances) {
        if (changed.contains(entry->attachment.instance))
            carrier.carry_prop(entry.edit());
    }

    View& view = task.view();
    if (after->names->find(view.selected_bone) == none)
        view.selected_bone = {};
    if (sets_the_world && !view.camera_is_set) // opening has turned the camera to the face that it found then
        view.camera.yaw_degrees += front_yaw_degrees(model) - front_yaw_degrees(*before->instance->model);
}

Result<> add_fix(Task& task, const Fix& fix) {
    std::vector<Fix> fixes = task.entry().files.fixes;
    if (!fixes.empty() && supersedes(fix, fixes.back()))
        fixes.pop_back();
    fixes.push_back(fix);
    set_fixes(task, fixes);
    const SharedPrototype after = task.state().assets.prototype(task.entry().files);
    if (const std::string& problem = after->instance->fixes->problems.back(); !problem.empty())
        return fail(task.about_the_model({std::format("{}: {}", task.operation().name, problem)}));
    return {};
}

std::set<int> bones_in_use(Task& task) {
    std::set<int> bones;
    std::set<InstanceId> alike;
    const auto note = [&](const BonePath& path) { bones.insert(task.names().find(path)); };
    change_fixed_alike(task, [&](InstanceEntry& entry) {
        alike.insert(entry.id);
        InstanceEntry settings = entry;
        for (LayerEntry& layer : settings.layers) // a mask does no more than leave bones out
            layer.mask.clear();
        visit_references(settings, {.bone = note});
    });
    for (const Shared<InstanceEntry>& entry : task.document().instances) {
        if (alike.contains(entry->attachment.instance))
            note(entry->attachment.bone);
    }
    bones.erase(none);
    return bones;
}

} // namespace rigscope::operations
