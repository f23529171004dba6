#pragma once

#include "errors/result.h"
#include "model/image.h"

namespace rigscope {

/// A looping GIF with one palette for all of its frames, so that colours do not flicker.
class GifEncoder {
public:
    /// All frames have one size. Pixels that are less than half opaque become clear.
    void add(const Image& frame);
    Result<std::string> encode(double frames_per_second) const;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<std::vector<uint16_t>> frames_; ///< RGB565, dithered; 0 is clear
    std::vector<size_t> histogram_ = std::vector<size_t>(1U << 16U);
};

} // namespace rigscope
