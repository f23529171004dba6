#include "document/members.h"
#include "document/resolve.h"
#include "errors/assert.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Each item's own id, unless it has none or is a copy of an earlier item.
template <typename Id, typename Item>
schema::IdList<Id> ids_of(const std::vector<Item>& items) {
    // An orphan may still hold the id of an item that was removed, so fresh ones come from the far end.
    int fresh = schema::highest_id;
    schema::IdList<Id> ids;
    for (const Item& item : items)
        ids.push_back(item.id && ids.index_of(item.id) == none ? item.id : Id{fresh--});
    return ids;
}

using Rewrite = std::function<ReferenceVisitor(const Names&, bool all_files_read)>;

/// Shows each reference to the visitor that `rewrite` makes for the model which it refers to.
void rewrite_references(Work& work, Assets& assets, const Rewrite& rewrite) {
    const Document before = work.document;
    const schema::Ids ids(before);
    const auto visitor_for = [&](InstanceId id) {
        const int place = ids.instances.index_of(id);
        const SharedPrototype prototype = place == none ? nullptr : assets.prototype(before.instances[place]->files);
        return prototype && prototype->names ? rewrite(*prototype->names, prototype->problems.empty())
                                             : ReferenceVisitor{};
    };
    const auto visit_bone_of_instance = [&](BoneOfInstance& bone) { visitor_for(bone.instance).bone(bone.bone); };
    for (Shared<InstanceEntry>& entry : work.document.instances) {
        ReferenceVisitor visitor = visitor_for(entry->id);
        visitor.bone_of_instance = visit_bone_of_instance;
        InstanceEntry changed = *entry;
        visit_references(changed, visitor);
        if (changed != *entry)
            entry = std::move(changed);
    }
    visitor_for(work.view.active).bone(work.view.selected_bone);
    visit_bone_of_instance(work.view.followed);
}

} // namespace

Work unresolve(const Scene& scene) {
    RIGSCOPE_ASSERT(!scene.instances.empty());
    schema::Cast cast;
    cast.ids.instances = ids_of<InstanceId>(scene.instances);
    cast.ids.targets = ids_of<TargetId>(scene.targets);
    std::map<SharedLibrary, Names> names;
    for (const Instance& instance : scene.instances)
        cast.names.push_back(&names
                                  .try_emplace(instance.library, instance.model, instance.library,
                                               std::vector<Skeleton>(), instance.fixes)
                                  .first->second);

    Work work;
    for (int i = 0; i < std::ssize(scene.instances); ++i) {
        InstanceEntry entry{.id = cast.ids.instances[i], .files = files_of(scene.instances[i])};
        schema::instance_record().unlink(scene.instances[i].setup, entry, {cast, *cast.names[i]});
        work.document.instances.emplace_back(std::move(entry));
    }
    schema::work_record().unlink(scene, work, {cast, *cast.names[scene.active]});

    work.document.targets = scene.targets;
    for (int i = 0; i < std::ssize(scene.targets); ++i)
        work.document.targets[i].id = cast.ids.targets[i];
    if (scene.kept_meters_per_unit)
        work.document.world = {scene.camera.up, *scene.kept_meters_per_unit};
    if (scene.terrain)
        work.document.terrain = scene.terrain->settings();
    work.view.active = cast.ids.instances[scene.active];
    work.view.clock = scene.clock;
    work.view.camera = within_limits(work.view.camera);
    work.view.camera_is_set = scene.camera_is_set;
    return work;
}

void set_idle_headings(Document& document, Assets& assets, bool carried) {
    const auto turns = [](const ListedClip& listed) { return listed.turning_travel.turn_radians != 0; };
    for (Shared<InstanceEntry>& entry : document.instances) {
        if (entry->carries_heading == carried || !entry->revisions.empty()) // keys may turn a clip
            continue;
        const SharedPrototype prototype = assets.prototype(entry->files);
        if (prototype->problems.empty() && std::ranges::none_of(prototype->instance->library->clips, turns))
            entry.edit().carries_heading = carried;
    }
}

void anchor_references(Work& work, Assets& assets) {
    rewrite_references(work, assets, [](const Names& names, bool all_files_read) {
        const auto anchor_bone = [&names](BonePath& path) {
            if (names.find(path) != none && !names.has_moved(path))
                path = names.bone(names.find(path));
        };
        // While a borrowed file is missing, the next one's clip may go by the name that is meant for it.
        const auto anchor_clip = [&names, all_files_read](ClipName& name) {
            if (all_files_read && names.find(name) != none)
                name = names.clip(names.find(name));
        };
        return ReferenceVisitor{.bone = anchor_bone, .clip = anchor_clip};
    });
}

Work as_saved(Work work, Assets& assets) {
    set_idle_headings(work.document, assets, false);
    rewrite_references(work, assets, [](const Names& names, bool) {
        return ReferenceVisitor{.bone = [&names](BonePath& path) { path = names.saved(path); },
                                .clip = [&names](ClipName& name) { name = names.saved(name); }};
    });
    return work;
}

} // namespace rigscope
