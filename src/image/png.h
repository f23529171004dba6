#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <filesystem>

namespace rigscope {

std::string encode_png(const Image& image);
Result<> write_png(const std::filesystem::path& path, const Image& image);

} // namespace rigscope
