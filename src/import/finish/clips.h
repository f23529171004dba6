#pragma once

#include "import/draft.h"
#include "import/import.h"
#include "pose/pose.h"

#include <span>

namespace rigscope {

/// Takes the `angles` from every track but those that are to keep them: the smooth ones that would need samples between
/// their keys, if together they would need more than about so many.
void choose_unbaked_tracks(std::span<DraftClip> clips, size_t most_samples);

/// Bakes the draft's clips for a model that has its bones and bounds. A clip with no tracks is left out.
std::vector<Clip> finish_clips(Draft& draft, const Model& model, const Pose& rest, const ImportObserver& observer);

} // namespace rigscope
