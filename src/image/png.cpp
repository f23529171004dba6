#include "image/png.h"

#include "base/files.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

// stb's and libpng's writers take longer than drawing the picture does, so libdeflate compresses it.
namespace rigscope {
namespace {

std::string big_endian(uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(static_cast<uint32_t>(data.size()));
    const size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Each row as its differences from the row above.
std::vector<uint8_t> filtered_rows(const Image& image) {
    constexpr uint8_t filter_up = 2;
    const size_t width = 4 * static_cast<size_t>(image.width);
    const std::vector<uint8_t> zeros(width, 0);
    std::vector<uint8_t> rows((width + 1) * image.height, filter_up);
    for (size_t y = 0; y < static_cast<size_t>(image.height); ++y) {
        const uint8_t* const row = &image.pixels[y * width];
        std::transform(row, row + width, y > 0 ? row - width : zeros.data(), &rows[y * (width + 1) + 1],
                       std::minus<>());
    }
    return rows;
}

} // namespace

std::string encode_png(const Image& image) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(2), libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    const std::vector<uint8_t> rows = filtered_rows(image);
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));

    constexpr std::string_view eight_bit_rgba("\x08\x06\0\0\0", 5);
    std::string file = "\x89PNG\r\n\x1A\n";
    append_chunk(file, "IHDR", big_endian(image.width).append(big_endian(image.height)).append(eight_bit_rgba));
    append_chunk(file, "IDAT", packed);
    append_chunk(file, "IEND", "");
    return file;
}

Result<> write_png(const std::filesystem::path& path, const Image& image) {
    return write_file(path, encode_png(image));
}

} // namespace rigscope
