#pragma once

#include "export/flatten.h"
#include "image/texture_image.h"
#include "model/model.h"

#include <format>

namespace rigscope {

/// A line for each texture that no writer can hold, because import did not get its pixels.
inline std::vector<std::string> missing_texture_warnings(const Model& model) {
    std::vector<std::string> warnings;
    for (const Texture& texture : model.textures) {
        if (!texture.found())
            warnings.push_back(std::format("texture '{}' is missing or unreadable, and was left out", texture.name));
    }
    return warnings;
}

/// Whether the bytes of its file may be handed on as they are.
inline bool has_sound_bytes(const Texture& texture) {
    return !texture.is_unchecked || levels_of(texture).has_value();
}

/// Its pixels or, after a warning, one white pixel.
inline Image image_to_write(const Texture& texture, ExportWarnings& warnings) {
    Result<Image> image = image_of(texture);
    if (!image)
        warn_once(warnings, image.error().message + ", so it was written as white");
    return std::move(image).value_or(Image{1, 1, {255, 255, 255, 255}});
}

} // namespace rigscope
