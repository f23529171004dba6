#pragma once

#include "model/image.h"

namespace rigscope {

/// The next mipmap level. Colours are averaged in linear light, and data such as normals as it is.
Image halved(const Image& image, bool is_color);

} // namespace rigscope
