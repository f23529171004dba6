#pragma once

#include "import/collada/sampler.h"
#include "import/collada/steps.h"

namespace rigscope::collada {

/// A step of a node's transform, with the curves that replace some of its numbers.
struct MovingStep {
    Step step;
    std::array<std::shared_ptr<const Curve>, 16> curves;
    bool is_keyed_whole = false; ///< one sampler gives all of its numbers
};

/// The clip has its range already.
void add_bone_tracks(int bone, std::vector<MovingStep> steps, DraftClip& clip);
void add_morph_track(int morph, const std::shared_ptr<const Curve>& curve, DraftClip& clip);

} // namespace rigscope::collada
