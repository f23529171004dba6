#include "import/textures/decoding.h"

#include "base/files.h"
#include "base/text.h"
#include "image/decode.h"
#include "import/textures/normal_maps.h"
#include "os/path.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace rigscope {
namespace {

/// The header from the start of its file, which is all that is read of it.
std::optional<ImageHeader> peek_at(const TextureJob& job) {
    constexpr size_t longest_usual_header = 128 << 10;
    if (job.texture->path.empty())
        return read_image_header(job.source->embedded_file);
    return read_image_header(read_file(os::path_from_utf8(job.texture->path), longest_usual_header).value_or(""));
}

/// Without a header, its file's size is the only hint.
size_t likely_pixel_bytes(const TextureJob& job, const std::optional<ImageHeader>& header) {
    if (header)
        return size_t{4} * header->width * header->height;
    std::error_code unknown;
    const uintmax_t size = std::filesystem::file_size(os::path_from_utf8(job.texture->path), unknown);
    return unknown ? job.source->embedded_file.size() : size;
}

/// The other formats are quick to decode, and their decoders stay in the import's own process.
std::optional<ImageHeader> header_to_trust(const TextureJob& job) {
    const std::optional<ImageHeader> header = read_image_header(job.texture->file_bytes);
    const bool decides = job.roles.as_normals || (job.roles.decides_alpha && header && header->may_have_alpha);
    return header && header->is_png_or_jpeg && !decides ? header : std::nullopt;
}

void examine_pixels(TextureJob& job) {
    Texture& texture = *job.texture;
    if (job.roles.as_normals && !job.roles.as_other && complete_normal_map(texture.levels))
        texture.file_bytes.clear(); // so that writers take the pixels
    if (job.roles.as_normals || job.roles.decides_alpha)
        job.traits = traits_of(texture.levels[0]);
}

/// With `check`, the pixels are not kept if the file's bytes can give them again.
Result<> load_pixels(TextureJob& job, std::optional<ImageCheck> check) {
    Texture& texture = *job.texture;
    if (!job.source->embedded_pixels.pixels.empty()) {
        texture.levels.push_back(std::move(job.source->embedded_pixels));
        examine_pixels(job);
        return {};
    }
    Result<std::string> bytes =
        texture.path.empty() ? std::move(job.source->embedded_file) : read_file(os::path_from_utf8(texture.path));
    if (!bytes)
        return fail(bytes.error());
    texture.file_bytes = std::move(*bytes);
    if (const auto header = check == ImageCheck::Deciding ? header_to_trust(job) : std::nullopt) {
        texture.levels = {Image{header->width, header->height}};
        texture.is_unchecked = true;
        return {};
    }

    Result<MipChain> levels = decode_image(texture.file_bytes);
    if (!levels)
        return texture.path.empty() ? fail(levels.error())
                                    : fail("{}: {}", shown(os::path_from_utf8(texture.path)), levels.error().message);
    texture.levels = std::move(*levels);
    examine_pixels(job);
    if (check && !texture.file_bytes.empty())
        texture.levels = MipChain{Image{texture.levels[0].width, texture.levels[0].height}};
    return {};
}

/// Decoding holds an image's pixels about two and a half times over.
int threads_for(size_t largest_pixel_bytes) {
    constexpr size_t most_bytes_in_hand = 128 << 20;
    return static_cast<int>(std::clamp<size_t>(most_bytes_in_hand / std::max<size_t>(largest_pixel_bytes, 1), 1,
                                               tbb::this_task_arena::max_concurrency()));
}

} // namespace

void decode_textures(std::span<TextureJob> jobs, const Deferral& deferral) {
    std::vector<std::optional<ImageHeader>> headers(jobs.size());
    size_t all_bytes = 0;
    size_t largest_bytes = 0;
    for (size_t i = 0; deferral.most_pixel_bytes != SIZE_MAX && i < jobs.size(); ++i) {
        const size_t bytes = likely_pixel_bytes(jobs[i], headers[i] = peek_at(jobs[i]));
        all_bytes += bytes;
        largest_bytes = std::max(largest_bytes, bytes);
    }
    const std::optional<ImageCheck> check =
        all_bytes > deferral.most_pixel_bytes ? std::optional(deferral.image_check) : std::nullopt;

    const auto load = [&](size_t i) {
        if (check == ImageCheck::NoPixels && headers[i])
            jobs[i].texture->levels = {Image{headers[i]->width, headers[i]->height}};
        else if (const Result<> loaded = load_pixels(jobs[i], check); !loaded)
            jobs[i].problem = loaded.error();
    };
    tbb::task_arena(check ? threads_for(largest_bytes) : tbb::task_arena::automatic).execute([&] {
        tbb::parallel_for(size_t{0}, jobs.size(), load);
    });
}

} // namespace rigscope
