#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <string_view>

namespace rigscope {

bool is_tiff(std::string_view bytes);

/// The first image of a TIFF file.
Result<Image> decode_tiff(std::string_view bytes);

} // namespace rigscope
