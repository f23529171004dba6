#pragma once

#include "revise/frame_map.h"
#include "scene/scene.h"

namespace rigscope {

/// The clip that keys and repairs go to, which is the active instance's first.
struct KeyedClip {
    const ListedClip& listed;
    Revision revision; ///< an empty one, if it has none yet
    Timing timing;

    const Clip& clip() const { return *listed.clip; }
    FrameMap frames() const { return {listed, revision}; }
    /// The timeline's time of one of its frames, in its first run, and the inverse.
    double time_of(double shown_frame) const;
    double frame_at(double time_seconds) const;
};

/// Nothing while the instance shows its rest pose or its bind pose.
std::optional<KeyedClip> keyed_clip(const Scene& scene);

/// The whole frame of that clip that is nearest to the playhead, in whichever run. It fails if a sequence has gone on
/// to another clip.
Result<double> keyed_frame(const Scene& scene);

} // namespace rigscope
