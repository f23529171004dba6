#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <filesystem>

namespace rigscope {

/// Reads a Radiance .hdr. Its brightest pixels are dimmed to what a half float holds. The error names the file.
Result<LightImage> read_hdr(const std::filesystem::path& path);

} // namespace rigscope
