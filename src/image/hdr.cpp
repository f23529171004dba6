#include "image/hdr.h"

#include "base/files.h"
#include "image/decode.h"

#include <stb_image.h>

#include <algorithm>

namespace rigscope {
namespace {

/// stb reads on past the end of a cut file, and would take the zeros that it finds there for endless empty runs.
struct HdrStream {
    std::string_view rest;
    bool overran = false;

    static int read(void* user, char* buffer, int size) {
        HdrStream& stream = *static_cast<HdrStream*>(user);
        const size_t count = stream.rest.copy(buffer, size);
        stream.rest.remove_prefix(count);
        if (count > 0)
            return static_cast<int>(count);
        stream.overran = true;
        std::fill_n(buffer, size, '\1');
        return size;
    }
    static void skip(void*, int) {}
    static int at_end(void* user) { return static_cast<HdrStream*>(user)->rest.empty() ? 1 : 0; }
};

Result<LightImage> decode_hdr(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto start_size = static_cast<int>(std::min<size_t>(bytes.size(), 1U << 20U));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_is_hdr_from_memory(data, start_size) == 0)
        return fail("it is not a Radiance .hdr image");
    if (stbi_info_from_memory(data, start_size, &width, &height, &channels) == 0)
        return fail("only .hdr images in RGBE with their top row first can be read");
    if (const Result<> allowed = check_image_size(width, height); !allowed)
        return fail(allowed.error());

    HdrStream stream{bytes};
    const stbi_io_callbacks callbacks{HdrStream::read, HdrStream::skip, HdrStream::at_end};
    const std::unique_ptr<float, void (*)(void*)> numbers(
        stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 3), stbi_image_free);
    if (!numbers || stream.overran)
        return fail("the image is damaged or cut short");
    constexpr float brightest = 65000;
    LightImage image = LightImage::of_size(width, height);
    const float* next = numbers.get();
    for (glm::vec3& pixel : image.pixels) {
        pixel = glm::min(glm::vec3(next[0], next[1], next[2]), brightest);
        next += 3;
    }
    return image;
}

} // namespace

Result<LightImage> read_hdr(const std::filesystem::path& path) {
    return read_file(path).and_then([&](const std::string& bytes) {
        return decode_hdr(bytes).transform_error(
            [&](const Error& error) { return Error{std::format("{}: {}", shown(path), error.message)}; });
    });
}

} // namespace rigscope
