#include "image/tiff.h"

#include "image/decode.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace rigscope {
namespace {

struct Stream {
    std::string_view bytes;
    toff_t position = 0;
};

tmsize_t read_stream(thandle_t handle, void* buffer, tmsize_t size) {
    auto& stream = *static_cast<Stream*>(handle);
    if (stream.position >= stream.bytes.size())
        return 0;
    const size_t count = stream.bytes.copy(static_cast<char*>(buffer), static_cast<size_t>(size), stream.position);
    stream.position += count;
    return static_cast<tmsize_t>(count);
}

toff_t seek_stream(thandle_t handle, toff_t offset, int whence) {
    auto& stream = *static_cast<Stream*>(handle);
    stream.position = offset + (whence == SEEK_CUR ? stream.position : whence == SEEK_END ? stream.bytes.size() : 0);
    return stream.position;
}

std::unique_ptr<TIFF, void (*)(TIFF*)> open_stream(Stream& stream) {
    static std::once_flag silenced; // libtiff would print to standard error
    std::call_once(silenced, [] {
        TIFFSetErrorHandler(nullptr);
        TIFFSetWarningHandler(nullptr);
    });
    const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t handle) -> toff_t { return static_cast<Stream*>(handle)->bytes.size(); };
    return {TIFFClientOpen("texture", "rm", &stream, read_stream, write, seek_stream, close, size, nullptr, nullptr),
            TIFFClose};
}

/// libtiff multiplies the colours by an alpha that the file keeps apart, which loses them where it is low. Told that
/// this is done already, it leaves them alone. Returns whether it really is.
bool keep_samples_as_stored(TIFF* tiff) {
    uint16_t count = 0;
    uint16_t* stated = nullptr;
    if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &stated) == 0 || count == 0)
        return false;
    std::vector<uint16_t> meanings(stated, stated + count);
    const bool is_premultiplied =
        std::exchange(meanings[0], uint16_t{EXTRASAMPLE_ASSOCALPHA}) == EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, meanings.data());
    return is_premultiplied;
}

} // namespace

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv);
}

Result<Image> decode_tiff(std::string_view bytes) {
    Stream stream{bytes};
    const auto tiff = open_stream(stream);
    if (!tiff)
        return fail("the TIFF image is damaged or cut short");
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    if (auto allowed = check_image_size(width, height); !allowed)
        return fail(allowed.error());
    if (std::array<char, 1024> cause{}; TIFFRGBAImageOK(tiff.get(), cause.data()) == 0)
        return fail("this kind of TIFF image is not read ({})", cause.data());
    const bool is_premultiplied = keep_samples_as_stored(tiff.get());
    std::vector<uint32_t> raster(static_cast<size_t>(width) * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, raster.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return fail("the TIFF image is damaged or cut short");

    Image image = Image::of_size(static_cast<int>(width), static_cast<int>(height));
    for (size_t i = 0; i < raster.size(); ++i) {
        const uint32_t alpha = TIFFGetA(raster[i]);
        for (uint32_t channel = 0; channel < 3; ++channel) {
            const uint32_t value = raster[i] >> (8 * channel) & 0xFFU;
            image.pixels[4 * i + channel] =
                static_cast<uint8_t>(is_premultiplied && alpha != 0 ? std::min(255U, value * 255 / alpha) : value);
        }
        image.pixels[4 * i + 3] = static_cast<uint8_t>(alpha);
    }
    return image;
}

} // namespace rigscope
