#pragma once

#include "errors/result.h"
#include "model/image.h"

#include <array>
#include <optional>
#include <string_view>

namespace rigscope {

/// The extensions of the formats that decode_image reads, the likeliest stand-ins for a missing file first.
inline constexpr std::array<std::string_view, 12> image_extensions{".png", ".dds", ".tga",  ".jpg",  ".jpeg", ".bmp",
                                                                   ".pic", ".tif", ".tiff", ".webp", ".psd",  ".gif"};

/// The longest side of an image that is decoded.
inline constexpr int longest_image_side = 16384;

/// Tells the format from the bytes, since files are often misnamed. The error gives only the cause.
Result<MipChain> decode_image(std::string_view bytes);

/// What the first bytes of an image's file say.
struct ImageHeader {
    int width = 0;
    int height = 0;
    bool may_have_alpha = true;
    bool is_png_or_jpeg = false;
};

/// Nothing for a TIFF, which may keep its size anywhere, and for an image that decode_image would refuse by its header.
std::optional<ImageHeader> read_image_header(std::string_view bytes);

/// An error unless an image of this size may be allocated.
Result<> check_image_size(int64_t width, int64_t height);

} // namespace rigscope
