#pragma once

#include "clips/library.h"

namespace rigscope {

/// The clips of a borrowed file on a model.
struct FittedClips {
    std::vector<Clip> clips;
    std::vector<int> matches; ///< for each bone of the file, the model's or `none`
    Fitting fitting;
    std::vector<Warning> warnings;
};

/// Fits one of the sources' borrowed files as its mode says. `own` is the model's humanoid, with the user's choices.
FittedClips fit_clips(const BorrowedFile& file, const ClipSources& sources, const Model& model,
                      const retarget::Humanoid& own);

/// Whether they have the same bones, as the clips of one library do. Such files share their choices of joints.
bool have_the_same_bones(const Model& a, const Model& b);

/// Whether both are humanoids as they are, so that the clips of one can be played on the other.
bool are_humanoids(const Model& a, const Model& b);

} // namespace rigscope
