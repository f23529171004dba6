#pragma once

#include "revise/resample.h"

namespace rigscope {

/// Adds the offsets of the revision's keys to the clip's tracks, exactly on every frame within `frames`. Where the
/// offset is zero, the samples stay as they are.
void bake_keys(const Revision& revision, const FrameRange& frames, WorkingClip& working);

/// An offset that does what `offset` and then `edit` do. `edit` has no world part.
BoneEdit combined_offset(const BoneEdit& offset, const BoneEdit& edit, const glm::quat& rotation_before_edit);

/// The edits with their world parts turned into what does the same in this pose, which is without them.
BoneEdits without_world_parts(const Skeleton& bones, const BoneEdits& edits, const Pose& unedited);

} // namespace rigscope
