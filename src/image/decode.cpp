#include "image/decode.h"

#include "image/bmp.h"
#include "image/dds.h"
#include "image/tiff.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

namespace rigscope {
namespace {

/// TGA has no signature, but no other format of stb_image's has a second byte this small.
bool is_right_to_left_tga(std::string_view bytes) {
    constexpr size_t descriptor_at = 17;
    return bytes.size() > descriptor_at && static_cast<uint8_t>(bytes[1]) <= 1 &&
           (static_cast<uint8_t>(bytes[descriptor_at]) & 0x10U) != 0;
}

void reverse_rows(Image& image) {
    const std::ptrdiff_t row_size = 4 * std::ptrdiff_t{image.width};
    for (auto row = image.pixels.begin(); row != image.pixels.end(); row += row_size) {
        for (std::ptrdiff_t left = 0, right = row_size - 4; left < right; left += 4, right -= 4)
            std::swap_ranges(row + left, row + left + 4, row + right);
    }
}

Result<Image> decode_with_stb(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        return fail("it is not an image of a known format");
    if (auto allowed = check_image_size(width, std::abs(static_cast<int64_t>(height))); !allowed)
        return fail(allowed.error());
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels)
        return fail("the image is damaged or cut short");
    Image image = Image::of_size(width, height);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size());
    if (is_right_to_left_tga(bytes))
        reverse_rows(image);
    return image;
}

Result<Image> decode_webp(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const uint8_t*>(bytes.data());
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
        Image image = Image::of_size(width, height); // the format's own limit is below ours
        if (WebPDecodeRGBAInto(data, bytes.size(), image.pixels.data(), image.pixels.size(), width * 4) != nullptr)
            return image;
    }
    return fail("the WebP image is damaged or cut short");
}

Result<Image> decode_single_level(std::string_view bytes) {
    if (bytes.starts_with("RIFF"))
        return decode_webp(bytes);
    if (is_tiff(bytes))
        return decode_tiff(bytes);
    if (is_run_length_bmp(bytes))
        return decode_run_length_bmp(bytes);
    return decode_with_stb(bytes);
}

} // namespace

Result<> check_image_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > longest_image_side || height > longest_image_side)
        return fail("its size is {}x{}, and a side must be 1 to {} pixels", width, height, longest_image_side);
    return {};
}

std::optional<ImageHeader> read_image_header(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const uint8_t*>(bytes.data());
    const auto size = static_cast<int>(std::min<size_t>(bytes.size(), std::numeric_limits<int>::max()));
    ImageHeader header;
    if (bytes.starts_with("DDS ")) {
        const glm::ivec2 sides = dds_size(bytes);
        header = {sides.x, sides.y};
    } else if (bytes.starts_with("RIFF")) {
        WebPGetInfo(data, bytes.size(), &header.width, &header.height);
    } else if (int channels = 0;
               !is_tiff(bytes) && stbi_info_from_memory(data, size, &header.width, &header.height, &channels) != 0) {
        const bool is_png = bytes.starts_with("\x89PNG");
        header.is_png_or_jpeg = is_png || bytes.starts_with("\xFF\xD8");
        header.may_have_alpha = !header.is_png_or_jpeg || channels % 2 == 0 || (is_png && bytes.contains("tRNS"));
        header.height = header.height < 0 ? -std::max(header.height, -longest_image_side - 1)
                                          : header.height; // a BMP's top row first
    }
    return check_image_size(header.width, header.height) ? std::optional(header) : std::nullopt;
}

Result<MipChain> decode_image(std::string_view bytes) {
    if (bytes.empty())
        return fail("the file is empty");
    if (bytes.size() > std::numeric_limits<int>::max())
        return fail("the file is larger than 2 GB");
    if (bytes.starts_with("\xABKTX 20"))
        return fail("it is a KTX2 image, which Rigscope cannot decode");
    if (bytes.starts_with("DDS "))
        return decode_dds(bytes);
    Result<Image> image = decode_single_level(bytes);
    if (!image)
        return fail(image.error());
    MipChain levels;
    levels.push_back(std::move(*image));
    return levels;
}

} // namespace rigscope
