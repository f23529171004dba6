#pragma once

#include "import/draft.h"

#include <span>

// For formats that give a bone's whole transform at each frame.
namespace rigscope {

struct BoneFrame {
    double tick = 0;
    BoneTransform transform;
};

/// Adds the tracks that go straight from each of these frames to the next. Without frames there are none.
void add_frame_tracks(int bone, std::span<const BoneFrame> frames, DraftClip& clip);

/// A clip whose ticks are frames, from 0. A rate that is not positive becomes 30, with a warning if it matters.
DraftClip clip_of_frames(std::string name, size_t frame_count, double frame_rate, Draft& draft);

} // namespace rigscope
