#pragma once

#include "import/import.h"
#include "import/textures/traits.h"

#include <span>

namespace rigscope {

/// A texture that has a file or is embedded, on its way to its pixels.
struct TextureJob {
    DraftTexture* source = nullptr; ///< whose bytes and pixels are taken
    Texture* texture = nullptr;     ///< with its path; it gets its levels and its file's bytes
    TextureRoles roles;
    ImageTraits traits;
    std::optional<Error> problem;
};

/// On all cores, or on as many as the memory of large images allows.
void decode_textures(std::span<TextureJob> jobs, const Deferral& deferral);

} // namespace rigscope
