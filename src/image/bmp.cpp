#include "image/bmp.h"

#include "image/decode.h"
#include "image/little_endian.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

namespace rigscope {
namespace {

// Byte offsets in the file, from Microsoft's BITMAPFILEHEADER and BITMAPINFOHEADER.
constexpr size_t bmp_data_start_at = 10;
constexpr size_t bmp_header_at = 14;
constexpr size_t bmp_width_at = 18;
constexpr size_t bmp_height_at = 22;
constexpr size_t bmp_compression_at = 30;
constexpr uint32_t runs_of_bytes = 1;
constexpr uint32_t runs_of_nibbles = 2;

/// What a byte gives the nth pixel of a run: all of itself, or its halves in turn.
uint8_t place_in(uint32_t byte, size_t nth, bool nibbles) {
    return static_cast<uint8_t>(!nibbles ? byte : nth % 2 == 0 ? byte >> 4U : byte & 15U);
}

/// Each pixel's place in the palette, in the file's order of rows; nothing if the runs end too early.
std::optional<std::vector<uint8_t>> unpack_runs(std::string_view runs, size_t width, size_t height, bool nibbles) {
    enum Escape : uint8_t { EndOfRow, EndOfImage, Skip };
    std::vector<uint8_t> places(width * height);
    size_t x = 0;
    size_t y = 0;
    const auto put = [&](uint32_t byte, size_t nth) {
        if (x < width)
            places[y * width + x] = place_in(byte, nth, nibbles);
        ++x;
    };
    for (size_t at = 0; y + 1 < height || (y < height && x < width);) {
        if (at + 2 > runs.size())
            return std::nullopt;
        const uint32_t count = little_endian(runs, at++, 1);
        const uint32_t value = little_endian(runs, at++, 1);
        if (count > 0) {
            for (size_t i = 0; i < count; ++i)
                put(value, i);
        } else if (value == EndOfRow) {
            x = 0;
            ++y;
        } else if (value == EndOfImage) {
            break;
        } else if (value == Skip) {
            x += little_endian(runs, at++, 1);
            y += little_endian(runs, at++, 1);
        } else { // so many pixels one by one, padded to whole words
            const size_t per_byte = nibbles ? 2 : 1;
            const size_t size = (value + per_byte - 1) / per_byte;
            if (at + size > runs.size())
                return std::nullopt;
            for (size_t i = 0; i < value; ++i)
                put(little_endian(runs, at + i / per_byte, 1), i);
            at += size + size % 2;
        }
    }
    return places;
}

} // namespace

bool is_run_length_bmp(std::string_view bytes) {
    const uint32_t compression = little_endian(bytes, bmp_compression_at);
    return bytes.starts_with("BM") && little_endian(bytes, bmp_header_at) >= 40 &&
           (compression == runs_of_bytes || compression == runs_of_nibbles);
}

Result<Image> decode_run_length_bmp(std::string_view bytes) {
    const auto width = static_cast<int32_t>(little_endian(bytes, bmp_width_at));
    const int64_t signed_height = static_cast<int32_t>(little_endian(bytes, bmp_height_at));
    if (auto allowed = check_image_size(width, std::abs(signed_height)); !allowed)
        return fail(allowed.error());
    const auto height = static_cast<int>(std::abs(signed_height));
    const std::optional<std::vector<uint8_t>> places =
        unpack_runs(bytes.substr(std::min<size_t>(little_endian(bytes, bmp_data_start_at), bytes.size())), width,
                    height, little_endian(bytes, bmp_compression_at) == runs_of_nibbles);
    if (!places)
        return fail("the BMP image is cut short");

    const size_t palette_at = bmp_header_at + little_endian(bytes, bmp_header_at);
    Image image = Image::of_size(width, height);
    auto next = image.pixels.begin();
    for (int y = 0; y < height; ++y) {
        const size_t row = signed_height > 0 ? height - 1 - y : y;
        for (int x = 0; x < width; ++x) {
            const uint32_t color = little_endian(bytes, palette_at + 4 * size_t{(*places)[row * width + x]});
            for (const uint32_t level : {color >> 16U, color >> 8U, color, 255U})
                *next++ = static_cast<uint8_t>(level);
        }
    }
    return image;
}

} // namespace rigscope
