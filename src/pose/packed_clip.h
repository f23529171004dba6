#pragma once

#include "model/clip.h"
#include "pose/pose.h"

#include <array>
#include <memory>
#include <mutex>

namespace rigscope {

class PackedAngles;

/// A clip laid out for speed: its tracks resampled at all of their times together, which loses nothing, and stored
/// frame by frame. One search then serves every bone. Unbaked tracks are packed as curves. Those that fit neither way
/// are sampled one by one. It is packed when it is first sampled, and any number of threads may sample it.
class PackedClip {
public:
    explicit PackedClip(std::shared_ptr<const Clip> clip) : clip_(std::move(clip)) {}

    /// As sample_clip does, to within rounding.
    void sample(double time_seconds, LocalPose& pose) const;

private:
    struct Frames {
        std::vector<double> times_seconds;
        std::vector<int> rotated;              ///< bones, in the order of their rotations in a frame
        std::array<std::vector<int>, 3> moved; ///< likewise for its translations, its scales and its origins
        size_t rotation_size = 0;              ///< in numbers; a frame has its rotations first
        size_t frame_size = 0;
        std::vector<float> numbers;
        std::shared_ptr<const PackedAngles> angles;
        std::vector<const Track*> loose;
    };

    static Frames pack(const Clip& clip);

    std::shared_ptr<const Clip> clip_;
    mutable std::once_flag packed_;
    mutable Frames frames_;
};

} // namespace rigscope
