#pragma once

#include "errors/result.h"
#include "model/material.h"

namespace rigscope {

/// The levels of a texture that was found, decoded now if it is deferred. That fails only for a damaged image which
/// the import took on trust; the error names the texture.
Result<MipChain> levels_of(const Texture& texture);
/// The first of them.
Result<Image> image_of(const Texture& texture);

} // namespace rigscope
