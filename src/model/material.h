#pragma once

#include "model/image.h"
#include "model/skeleton.h"

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rigscope {

struct Texture {
    std::string name;          ///< as the model's file spells it
    std::string path;          ///< where it was found; empty if embedded or missing
    MipChain levels;           ///< empty unless it was found and decoded
    int bone = none;           ///< the first whose mesh uses it
    std::string file_bytes;    ///< the image as its file has it, for writers; empty if there were only pixels
    bool is_unchecked = false; ///< the import trusted its header, so the rest of those bytes may be damaged

    bool found() const { return !levels.empty(); }
    /// The import was asked to defer images, and its one level has a size but no pixels. See image/texture_image.h.
    bool is_deferred() const { return found() && levels[0].pixels.empty(); }
};

enum class Wrap : uint8_t { Repeat, Clamp, Mirror };
enum class Filter : uint8_t { Linear, Nearest };
enum class MipFilter : uint8_t { Linear, Nearest, NoMipmaps };
enum class ColorChannel : uint8_t { Red, Green, Blue, Alpha };

struct TextureUse {
    int texture = none; ///< one that was found
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    glm::mat3 uv_transform{1}; ///< of UVs whose v runs up the image
    std::string uv_set;        ///< see `uv_set_of`
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    MipFilter mip_filter = MipFilter::Linear;
    ColorChannel channel = ColorChannel::Red; ///< that is read, where a physical material wants one number
    int lost_texture = none;                  ///< the one that the file names, if that is missing or unreadable

    bool operator==(const TextureUse&) const = default;
};

enum class MapKind : uint8_t {
    Diffuse, ///< the base colour of a physical material
    Normal,
    Specular, ///< the specular colour of either kind of material
    Emissive,
    Opacity,
    Detail,
    // Only physical materials have these.
    Metal,
    Roughness, ///< or glossiness: see `Pbr::has_glossiness_map`
    Occlusion,
    SpecularWeight,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormal,
    SheenColor,
    SheenRoughness,
    Transmission,
};
inline constexpr size_t map_kind_count = 6; ///< those of `Material::maps`
inline constexpr size_t pbr_map_kind_count = 10;
inline constexpr auto all_map_kinds = [] {
    std::array<MapKind, map_kind_count + pbr_map_kind_count> kinds{};
    for (size_t i = 0; i < kinds.size(); ++i)
        kinds.at(i) = static_cast<MapKind>(i);
    return kinds;
}();

/// Whether its pixels are sRGB colours, and not plain numbers.
bool holds_color(MapKind kind);

enum class AlphaMode : uint8_t { Opaque, CutOut, Blend };

/// What a physically based material has besides its base colour, opacity and emission. The members mean what they mean
/// in glTF and its KHR_materials extensions, and have the same defaults. Maps multiply them.
struct Pbr {
    enum class Workflow : uint8_t {
        MetalRoughness,
        SpecularGlossiness, ///< `specular_color` is the reflectance head-on, and `metal` and `ior` mean nothing
        Unlit,
    };

    Workflow workflow = Workflow::MetalRoughness;
    float metal = 1;
    float roughness = 1;
    bool has_glossiness_map = false; ///< then the roughness map multiplies 1 - roughness
    float normal_scale = 1;
    float occlusion_strength = 1;
    float emissive_strength = 1;
    float ior = 1.5F; ///< 0 stands for infinity
    float specular_weight = 1;
    glm::vec3 specular_color{1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    glm::vec3 sheen_color{0};
    float sheen_roughness = 0;
    float transmission = 0;

    bool operator==(const Pbr&) const = default;
};

/// What a glTF material says that is not drawn, kept for a writer to say again.
struct UndrawnParts {
    struct Map {
        std::string pointer; ///< the JSON pointer of its texture info, in `json`
        TextureUse use;
    };

    std::string json; ///< an object with "extensions" or "extras"; or empty
    std::vector<Map> maps;
};

/// Blinn-Phong or, with `pbr`, physically based. Colours are linear, and maps multiply them.
struct Material {
    std::string name;
    glm::vec3 diffuse{0.6F};
    glm::vec3 ambient{0};
    glm::vec3 specular{0}; ///< with the shininess, only a likeness of a physical material
    glm::vec3 emissive{0};
    float shininess = 20;
    float opacity = 1;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool opacity_map_is_grey = false; ///< its brightness is the opacity, since it has no alpha
    std::array<TextureUse, map_kind_count> maps;
    std::array<TextureUse, pbr_map_kind_count> pbr_maps;
    std::optional<Pbr> pbr;
    bool single_sided = false; ///< only where the file says so; otherwise both sides are drawn
    UndrawnParts undrawn;

    TextureUse& map(MapKind kind);
    const TextureUse& map(MapKind kind) const;
    bool has_map(MapKind kind) const { return map(kind).texture != none; }
};

/// Calls `visit` with each of a material's maps that has a texture, the undrawn ones too.
template <typename AnyMaterial, typename Visit>
void for_each_map(AnyMaterial& material, const Visit& visit) {
    for (const MapKind kind : all_map_kinds) {
        if (material.has_map(kind))
            visit(material.map(kind));
    }
    for (auto& undrawn : material.undrawn.maps) {
        if (undrawn.use.texture != none)
            visit(undrawn.use);
    }
}

/// Its own, or the nearest to a Blinn-Phong material: no metal, and as rough as its highlight is wide.
Pbr pbr_of(const Material& material);

glm::vec3 srgb_to_linear(const glm::vec3& color);
glm::vec3 linear_to_srgb(const glm::vec3& color);

} // namespace rigscope
