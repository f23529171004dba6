#pragma once

#include "document/schema/record.h"

// The members of a scene file, which docs/scene-files.md lists. A released member keeps its name and meaning.
namespace rigscope::schema {

const Record<BoneEdit>& edit_record();
const Record<RevisionEntry, Revision>& revision_record();
const Record<InstanceEntry, InstanceSetup>& instance_record();
/// Linking it leaves out the instances, the world, the terrain and the active instance, which `resolve` sees to.
const Record<Work, Scene>& work_record();

} // namespace rigscope::schema
