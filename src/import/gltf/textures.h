#pragma once

#include "import/gltf/conversion.h"

namespace rigscope::gltf {

/// Adds each image to the draft when it is first used.
class TextureConverter {
public:
    explicit TextureConverter(Conversion& conversion) : conversion_(conversion) {}

    /// Of a texture info, which may be absent.
    TextureUse use_of(const Item& info, ColorChannel channel = ColorChannel::Red);

private:
    int texture_for(const Item& image_index);

    Conversion& conversion_;
    std::map<size_t, int> texture_of_image_;
    size_t embedded_count_ = 0;
};

} // namespace rigscope::gltf
