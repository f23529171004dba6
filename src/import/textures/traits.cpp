#include "import/textures/traits.h"

#include <algorithm>

namespace rigscope {

ImageTraits traits_of(const Image& image) {
    // An image has fewer than 2^32 pixels, and narrow counts let the loop be vectorised.
    uint32_t opaque = 0;
    uint32_t clear = 0;
    uint32_t zero = 0;
    uint32_t coloured = 0;
    const size_t count = image.pixels.size() / 4;
    for (size_t i = 0; i < count; ++i) {
        const uint8_t* const pixel = image.pixels.data() + 4 * i;
        opaque += pixel[3] >= 245 ? 1 : 0;
        clear += pixel[3] <= 10 ? 1 : 0;
        zero += pixel[3] == 0 ? 1 : 0;
        coloured += std::abs(pixel[0] - pixel[2]) > 8 ? 1 : 0;
    }
    const size_t soft = count - opaque - clear;
    ImageTraits traits;
    traits.has_alpha = opaque < count && zero < count;
    traits.hard_alpha = opaque > 0 && 10 * soft <= std::min(count, size_t{5} * opaque);
    traits.grey = size_t{100} * coloured < count;
    return traits;
}

std::vector<TextureRoles> roles_of_textures(std::span<const DraftMaterial> materials, size_t texture_count) {
    std::vector<TextureRoles> roles(texture_count);
    for (const DraftMaterial& draft : materials) {
        for (const MapKind kind : all_map_kinds) {
            if (!draft.material.has_map(kind))
                continue;
            TextureRoles& its = roles[draft.material.map(kind).texture];
            (kind == MapKind::Normal || kind == MapKind::ClearcoatNormal ? its.as_normals : its.as_other) = true;
            its.decides_alpha |= !draft.alpha_mode_stated && (kind == MapKind::Diffuse || kind == MapKind::Opacity);
        }
    }
    return roles;
}

} // namespace rigscope
