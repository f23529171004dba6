#include "image/texture_image.h"

#include "base/text.h"
#include "image/decode.h"

namespace rigscope {

Result<MipChain> levels_of(const Texture& texture) {
    if (!texture.is_deferred())
        return texture.levels;
    return decode_image(texture.file_bytes).transform_error([&](const Error& error) {
        return Error{std::format("texture '{}' cannot be read: {}", printable(texture.name), error.message)};
    });
}

Result<Image> image_of(const Texture& texture) {
    return levels_of(texture).transform([](MipChain levels) { return std::move(levels[0]); });
}

} // namespace rigscope
