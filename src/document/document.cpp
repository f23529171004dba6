#include "document/document.h"

#include "document/members.h"

#include <algorithm>

namespace rigscope {

int Document::index_of(InstanceId id) const {
    const auto found = std::ranges::find(instances, id, [](const Shared<InstanceEntry>& entry) { return entry->id; });
    return found == instances.end() ? none : static_cast<int>(found - instances.begin());
}

std::vector<ModelFile> models_needed(const Document& document) {
    std::vector<ModelFile> needed;
    for (const Shared<InstanceEntry>& entry : document.instances)
        add_models_needed(entry->files, needed);
    return needed;
}

void visit_references(InstanceEntry& entry, const ReferenceVisitor& visitor) {
    schema::instance_record().visit(entry, visitor);
}

void visit_references(Work& work, const ReferenceVisitor& visitor) {
    schema::work_record().visit(work, visitor);
}

Work renumbered(Work work) {
    const schema::Ids ids(work.document);
    const auto renumber_instance = [&](InstanceId& id) { id = {ids.instances.index_of(id)}; };
    const auto renumber_target = [&](TargetId& id) { id = {ids.targets.index_of(id)}; };
    visit_references(work, {.target = renumber_target,
                            .bone_of_instance = [&](BoneOfInstance& bone) { renumber_instance(bone.instance); }});
    renumber_instance(work.view.active);
    for (Shared<InstanceEntry>& entry : work.document.instances)
        renumber_instance(entry.edit().id);
    for (Target& target : work.document.targets)
        renumber_target(target.id);
    return work;
}

RevisionEntry stored_revision(const Revision& revision, const Names& names) {
    RevisionEntry entry;
    schema::revision_record().unlink(revision, entry, {schema::Cast{}, names});
    entry.clip = names.clip(revision.clip);
    return entry;
}

glm::vec3 stored_degrees(const glm::quat& rotation) {
    return glm::round(to_euler_degrees(rotation) * 1e4) / 1e4 + 0.0; // adding 0 turns -0 into 0
}

void set_transform(InstanceEntry& entry, const BoneTransform& transform) {
    entry.position = transform.translation;
    entry.rotation_degrees = stored_degrees(transform.rotation);
    entry.scale = transform.scale;
}

} // namespace rigscope
