#pragma once

#include "model/model.h"

// What a texture viewer shows.
namespace rigscope {

struct TextureSlot {
    int material = none;
    MapKind kind = MapKind::Diffuse;

    bool operator==(const TextureSlot&) const = default;
};

/// Each map of a material that is this texture.
std::vector<TextureSlot> slots_of_texture(const Model& model, int texture);

/// One channel as opaque greys.
Image channel_as_grey(const Image& image, ColorChannel channel);

/// Its ends are shares of the image, from the top left.
using UvEdge = std::array<glm::vec2, 2>;

/// The edges of the triangles that sample a texture, each once, with their map's UV set and transform. A triangle that
/// lies in a repeat of the image is moved onto the image itself.
std::vector<UvEdge> uv_layout(const Model& model, int texture);

/// White lines on a transparent picture of `size`, in which the texture's top left is at `corner` and its sides are
/// `extent` pixels long.
Image trace_uv_layout(std::span<const UvEdge> edges, const glm::ivec2& size, const glm::vec2& corner,
                      const glm::vec2& extent);

} // namespace rigscope
