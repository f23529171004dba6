#pragma once

#include "model/image.h"

#include <memory>

namespace rigscope {

enum class Enlarging : uint8_t { WholeTexels, Smooth };

/// An image on the GPU as it is, for a toolkit to draw.
/// The context must be current whenever one is made or destroyed.
class FlatTexture {
public:
    /// One that is too large for the driver is thinned out to fit.
    FlatTexture(const Image& image, Enlarging enlarging);
    ~FlatTexture();

    /// OpenGL's.
    uint32_t name() const;

private:
    struct Object;
    std::unique_ptr<Object> object_;
};

} // namespace rigscope
