#pragma once

#include "scene/scene.h"

namespace rigscope {

/// The scene's time as a clip without tracks: long enough for all that plays, and with the frame numbers of the
/// active instance's first clip. Its duration is 0 if nothing moves.
Clip timeline_of(const Scene& scene);

/// Has the active instance play this clip, or `none`, from its beginning.
void choose_clip(Scene& scene, int clip);

/// Makes each instance's first clip loop, for a timeline that is about to outlast it. A sequence stays as it is.
void keep_clips_running(Scene& scene);

/// The keys of the selected bone or, without one, of all bones.
std::vector<double> selected_key_times(const Scene& scene);
/// Pauses on the next of those keys in this direction (1 or -1), if there is one.
void step_key(Scene& scene, int direction);

/// Adds a switch to the active instance's sequence, and drops those that come at or after it.
void switch_clip(Scene& scene, const Step& step);

} // namespace rigscope
