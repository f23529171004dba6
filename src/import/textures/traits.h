#pragma once

#include "import/draft.h"

#include <span>

namespace rigscope {

/// What an image's pixels suggest that it is for.
struct ImageTraits {
    bool has_alpha = false;  ///< neither all opaque nor all clear
    bool hard_alpha = false; ///< nearly all opaque or clear, as a cut-out is
    bool grey = false;
};

ImageTraits traits_of(const Image& image);

/// How the materials use a texture.
struct TextureRoles {
    bool as_normals = false;
    bool as_other = false;
    bool decides_alpha = false; ///< of a material that does not state its mode
};

std::vector<TextureRoles> roles_of_textures(std::span<const DraftMaterial> materials, size_t texture_count);

} // namespace rigscope
