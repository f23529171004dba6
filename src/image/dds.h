#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <string_view>

namespace rigscope {

/// Uncompressed, BC1 to BC5 and BC7 surfaces, with their mipmaps. One channel is grey. Of a cube map, the first face.
Result<MipChain> decode_dds(std::string_view bytes);

/// As its header states it, unchecked.
glm::ivec2 dds_size(std::string_view bytes);

} // namespace rigscope
