#pragma once

#include "clips/library.h"
#include "revise/revision.h"

namespace rigscope {

/// Between the frames of a clip's source, which a Revision holds, and those that the revised clip shows.
class FrameMap {
public:
    /// The clip may be the revised one, or its source.
    FrameMap(const ListedClip& listed, const Revision& revision);

    double shown(double source_frame) const;
    double source(double shown_frame) const;
    /// Each is in rising order, also for a reversed clip.
    FrameRange shown(const FrameRange& source_frames) const;
    FrameRange source(const FrameRange& shown_frames) const;

    /// The source's frames that the clip plays.
    const FrameRange& played() const { return played_; }

private:
    FrameRange played_;
    double first_shown_;
    double stretch_;
    bool reversed_;
};

/// The clip as it was before its revision.
const Clip& source_of(const ListedClip& listed);

} // namespace rigscope
