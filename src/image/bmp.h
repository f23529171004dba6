#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <string_view>

namespace rigscope {

/// A BMP file in runs of 4 or 8 bits a pixel, which stb_image does not read.
bool is_run_length_bmp(std::string_view bytes);

/// Pixels that the runs skip get the palette's first colour.
Result<Image> decode_run_length_bmp(std::string_view bytes);

} // namespace rigscope
