#pragma once

#include "export/gltf/document.h"

#include <map>

namespace rigscope::gltf {

/// Where one channel of a written image comes from.
struct ChannelSource {
    const Texture* texture = nullptr; ///< null for a channel that is full
    ColorChannel channel = ColorChannel::Red;
    float offset = 0; ///< the channel is `offset + scale * texel`
    float scale = 1;
    bool matters = true;                           ///< false if nothing reads the channel
    std::array<float, 6> tiling{1, 0, 0, 1, 0, 0}; ///< the columns of the map from the image's UVs to the texture's

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): clang-tidy 14 sees one in a defaulted comparison of flags
    auto operator<=>(const ChannelSource&) const = default;
};

/// Red, green, blue and alpha. One has a texture at least.
using ImageRecipe = std::array<ChannelSource, 4>;

ImageRecipe whole_image(const Texture& texture);

/// Adds images, samplers and textures to a document, each once.
class TextureWriter {
public:
    explicit TextureWriter(Document& document) : document_(document) {}

    /// glTF's texture info. An image that already has its channels where the recipe wants them keeps its own bytes.
    Json info_for(const ImageRecipe& recipe, const TextureUse& use, size_t uv_set);

private:
    int image_for(const ImageRecipe& recipe);
    /// KHR_texture_transform's members; empty for the identity.
    Json transform_of(const glm::mat3& uv_transform);

    Document& document_;
    std::map<ImageRecipe, int> images_;
};

} // namespace rigscope::gltf
