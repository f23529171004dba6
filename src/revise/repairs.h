#pragma once

#include "revise/resample.h"

namespace rigscope {

/// Replaces these frames of a bone's tracks, or of all tracks, with a curve that joins the frames on either side
/// without a kink. At an end of the clip, the one side is held.
void smooth_frames(const FrameRange& frames, int bone, WorkingClip& working);

/// Keeps a foot or a toe over the spot where the first frame has it, by two-bone IK. Its height and its turn stay as
/// the clip has them. Afterwards the leg eases back into the clip. A bone without an `ankle_of` is left alone.
void pin_foot(const FrameRange& frames, int bone, WorkingClip& working);

/// The end of the leg that carries this bone: itself or, for a toe, the bone above. `none` if no leg carries it.
int ankle_of(const Model& model, int bone);

/// Brings the clip round to its first pose over its last frames. Its travel and its change of heading stay.
void close_loop(double frames, WorkingClip& working);

} // namespace rigscope
