#include "render/gpu_textures.h"

#include "image/texture_image.h"
#include "render/mipmaps.h"

#include <algorithm>
#include <bit>
#include <thread>

namespace rigscope {
namespace {

/// The smaller levels of an image, down to one texel.
MipChain mipmaps_below(const Image& image, bool is_color) {
    MipChain levels;
    for (const Image* last = &image; last->width > 1 || last->height > 1; last = &levels.back())
        levels.push_back(halved(*last, is_color));
    return levels;
}

void upload_levels(std::span<const Image> levels, int first_level, bool is_color) {
    for (int level = first_level; const Image& image : levels)
        glTexImage2D(GL_TEXTURE_2D, level++, is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

void upload_texture(const MipChain& levels, bool is_color) {
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (levels[0].width > longest || levels[0].height > longest)
        return upload_texture({halved(levels[0], is_color)}, is_color);
    // Told this first, a driver makes room for all levels at once, and need not copy the largest.
    const size_t whole_chain = std::bit_width(static_cast<size_t>(std::max(levels[0].width, levels[0].height)));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL,
                    static_cast<GLint>(levels.size() > 1 ? levels.size() : whole_chain) - 1);
    upload_levels(levels, 0, is_color);
    if (levels.size() > 1)
        return;
    if (gl::is_software_renderer()) // where the driver's call compiles shaders first, which takes far longer
        upload_levels(mipmaps_below(levels[0], is_color), 1, is_color);
    else
        glGenerateMipmap(GL_TEXTURE_2D);
}

/// A rough grey surface without metal, glow or bumps.
Image stand_in_for(MapKind kind) {
    switch (kind) {
    case MapKind::Diffuse: return {1, 1, {150, 150, 150, 255}};
    case MapKind::Normal:
    case MapKind::ClearcoatNormal: return {1, 1, {128, 128, 255, 255}};
    case MapKind::Detail: return {1, 1, {128, 128, 128, 255}};
    case MapKind::Emissive:
    case MapKind::Specular: return {1, 1, {0, 0, 0, 255}};
    case MapKind::Metal: return {1, 1, {0, 255, 0, 255}}; // green may be the roughness
    default: return {1, 1, {255, 255, 255, 255}};
    }
}

} // namespace

const gl::Texture& GpuTextures::texture(const Model& model, int index, MapKind kind, bool is_color) {
    const auto [entry, added] = textures_.try_emplace({index, is_color});
    if (!added)
        return entry->second;
    const Texture& source = model.textures[index];
    glBindTexture(GL_TEXTURE_2D, entry->second.name());
    if (source.is_deferred()) {
        upload_levels(std::array{stand_in_for(kind)}, 0, is_color);
        pending_.push_back({&source, is_color, &entry->second});
        start_decoding();
    } else {
        upload_texture(source.levels, is_color);
    }
    return entry->second;
}

/// As many at once as there are cores, unless they are large.
void GpuTextures::start_decoding() {
    constexpr size_t most_pixels_in_hand = 32 << 20;
    size_t pixels = 0;
    unsigned running = 0;
    for (Pending& pending : pending_) {
        pixels += static_cast<size_t>(pending.source->levels[0].width) * pending.source->levels[0].height;
        if (++running > 1 && (pixels > most_pixels_in_hand || running > std::thread::hardware_concurrency()))
            return;
        if (pending.levels.valid())
            continue;
        const bool needs_mipmaps = gl::is_software_renderer();
        pending.levels = std::async(std::launch::async, [&pending, needs_mipmaps] {
            Result<MipChain> levels = levels_of(*pending.source);
            if (levels && levels->size() == 1 && needs_mipmaps)
                std::ranges::move(mipmaps_below(levels->front(), pending.is_color), std::back_inserter(*levels));
            return levels;
        });
    }
}

Result<bool> GpuTextures::fill_in(bool wait) {
    if (pending_.empty() ||
        (!wait && pending_.front().levels.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        return false;
    Pending& next = pending_.front();
    const Result<> uploaded = next.levels.get().transform([&](const MipChain& levels) {
        glBindTexture(GL_TEXTURE_2D, next.texture->name());
        upload_texture(levels, next.is_color);
    });
    pending_.pop_front();
    start_decoding();
    return uploaded.transform([] { return true; });
}

} // namespace rigscope
