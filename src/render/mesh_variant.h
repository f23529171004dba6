#pragma once

#include "render/draw_list.h"

#include <string>

namespace rigscope {

/// With the environment, its table and the backdrop, these fill the 16 texture units that OpenGL 3.3 promises a
/// fragment shader. No glTF material has more.
inline constexpr int most_maps = 13;
/// That one material can use at once, of a mesh's any number.
inline constexpr int most_uv_sets = 8;

enum class ShadingModel : uint8_t { Phong, MetalRoughness, SpecularGlossiness, Unlit };

/// All that one mesh program is specialised for. These become constants, not #ifdefs: the driver drops what is not
/// used, and still checks all of the text in every variant.
struct MeshVariant {
    struct Map {
        int unit = none;
        int uv = 0; ///< among the sets that the program is handed
        ColorChannel channel = ColorChannel::Red;

        auto operator<=>(const Map&) const = default;
    };

    Shading shading = Shading::Lit;
    ShadingModel model = ShadingModel::Phong;
    std::array<Map, all_map_kinds.size()> maps;
    int uv_set_count = 0; ///< 0 for the vertices' own
    bool glossiness = false;
    bool clearcoat = false;
    bool sheen = false;
    bool transmits = false;
    bool deforms = false;
    bool discards = false; ///< without it, hidden fragments can be rejected before they are shaded
    bool blended = false;
    bool wire = false;
    bool terrain = false;
    bool shadow = false;
    bool ghost = false;

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): clang-tidy 14 sees one in a defaulted comparison of flags
    auto operator<=>(const MeshVariant&) const = default;
};

/// How a material is drawn on one mesh. Maps that sample alike share a unit.
struct MaterialLayout {
    struct Unit {
        const TextureUse* use = nullptr;
        bool is_color = false;
        MapKind kind = MapKind::Diffuse; ///< the first that uses it
    };

    MeshVariant variant;
    std::array<Unit, most_maps> units{};
    int unit_count = 0;
    std::array<size_t, most_uv_sets> uv_sets{}; ///< their places in the mesh
};

/// It points into the material.
MaterialLayout layout_of(const Material& material, const Mesh& mesh, const DrawList& list);

/// Whether materials and their alpha count in this kind of picture.
bool shows_materials(Shading shading);
/// Whether what is behind it must be drawn first.
bool transmits(const Material& material, Shading shading);

struct ShaderText {
    std::string vertex;
    std::string fragment;
};

/// `row_length` is that of the textures which hold arrays.
ShaderText text_of(const MeshVariant& variant, int row_length);

} // namespace rigscope
