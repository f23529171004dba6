#include "render/mesh_variant.h"

#include "render/skin_colors.h"
#include "shader_sources.h"

#include <algorithm>
#include <format>

namespace rigscope {
namespace {

ShadingModel model_of(const Material& material, const DrawList& list) {
    if (!material.pbr)
        return list.environment ? ShadingModel::MetalRoughness : ShadingModel::Phong;
    constexpr std::array models{ShadingModel::MetalRoughness, ShadingModel::SpecularGlossiness, ShadingModel::Unlit};
    return models.at(static_cast<size_t>(material.pbr->workflow));
}

/// `none` if all are taken.
int unit_for(const TextureUse& use, MapKind kind, MaterialLayout& layout) {
    const bool is_color = holds_color(kind);
    const auto sampling = [](const TextureUse& one) {
        return std::tie(one.texture, one.wrap_u, one.wrap_v, one.uv_transform, one.uv_set, one.magnify, one.minify,
                        one.mip_filter);
    };
    const bool either_will_do = !is_color && use.channel == ColorChannel::Alpha;
    for (int unit = 0; unit < layout.unit_count; ++unit) {
        const MaterialLayout::Unit& taken = layout.units.at(unit);
        if (sampling(*taken.use) == sampling(use) && (taken.is_color == is_color || either_will_do))
            return unit;
    }
    if (layout.unit_count == most_maps)
        return none;
    layout.units.at(layout.unit_count) = {&use, is_color, kind};
    return layout.unit_count++;
}

int place_of_uv_set(size_t set, MaterialLayout& layout) {
    int& count = layout.variant.uv_set_count;
    const auto place = static_cast<int>(std::find(layout.uv_sets.begin(), layout.uv_sets.begin() + count, set) -
                                        layout.uv_sets.begin());
    if (place == most_uv_sets)
        return 0;
    layout.uv_sets.at(place) = set;
    count = std::max(count, place + 1);
    return place;
}

/// Numbers the names from 0, as an enumeration does.
std::string numbered(std::initializer_list<const char*> names) {
    std::string text;
    int number = 0;
    for (const char* name : names)
        text += std::format("const int {} = {};\n", name, number++);
    return text;
}

template <typename Member>
std::string table_of_maps(const char* name, const MeshVariant& variant, Member MeshVariant::Map::* member) {
    std::string values;
    for (const MeshVariant::Map& map : variant.maps)
        values += std::format("{}{}", values.empty() ? "" : ", ", static_cast<int>(map.*member));
    return std::format("const int {0}[{1}] = int[{1}]({2});\n", name, variant.maps.size(), values);
}

std::string table_of_influence_colors() {
    std::string values;
    for (const Color& color : influence_colors)
        values += std::format("{}vec3({}, {}, {}) / 255.0", values.empty() ? "" : ", ", color.r, color.g, color.b);
    return std::format("const vec3 INFLUENCE_COLORS[{0}] = vec3[{0}]({1});\n", influence_colors.size(), values);
}

std::string constants_of(const MeshVariant& variant, int row_length) {
    std::string text = numbered({"LIT", "WEIGHTS", "NORMALS", "CHECKER", "BASE_COLOR", "METAL", "ROUGHNESS",
                                 "OCCLUSION", "EMISSION", "NORMAL_MAP_TEXELS", "VERTEX_COLOR", "BONES", "INFLUENCES"});
    text += numbered({"PHONG", "METAL_ROUGHNESS", "SPECULAR_GLOSSINESS", "UNLIT"});
    text +=
        numbered({"DIFFUSE_MAP", "NORMAL_MAP", "SPECULAR_MAP", "EMISSIVE_MAP", "OPACITY_MAP", "DETAIL_MAP", "METAL_MAP",
                  "ROUGHNESS_MAP", "OCCLUSION_MAP", "SPECULAR_WEIGHT_MAP", "CLEARCOAT_MAP", "CLEARCOAT_ROUGHNESS_MAP",
                  "CLEARCOAT_NORMAL_MAP", "SHEEN_COLOR_MAP", "SHEEN_ROUGHNESS_MAP", "TRANSMISSION_MAP"});
    text += table_of_influence_colors();
    text += table_of_maps("MAP_UNITS", variant, &MeshVariant::Map::unit);
    text += table_of_maps("MAP_UVS", variant, &MeshVariant::Map::uv);
    text += table_of_maps("MAP_CHANNELS", variant, &MeshVariant::Map::channel);
    for (const auto& [name, number] : {std::pair("SHADING", static_cast<int>(variant.shading)),
                                       {"MODEL", static_cast<int>(variant.model)},
                                       {"UV_COUNT", std::max(variant.uv_set_count, 1)},
                                       {"MOST_MAPS", most_maps},
                                       {"ROW_LENGTH", row_length}})
        text += std::format("const int {} = {};\n", name, number);
    for (const auto& [name, on] : {std::pair("UV_SETS", variant.uv_set_count > 0),
                                   {"GLOSSINESS", variant.glossiness},
                                   {"CLEARCOAT", variant.clearcoat},
                                   {"SHEEN", variant.sheen},
                                   {"TRANSMITS", variant.transmits},
                                   {"DEFORMS", variant.deforms},
                                   {"DISCARDS", variant.discards},
                                   {"BLENDED", variant.blended},
                                   {"WIRE", variant.wire},
                                   {"TERRAIN", variant.terrain}})
        text += std::format("const bool {} = {};\n", name, on);
    return text;
}

} // namespace

bool shows_materials(Shading shading) {
    return shading == Shading::Lit || (shading >= Shading::BaseColor && shading <= Shading::VertexColor);
}

bool transmits(const Material& material, Shading shading) {
    return shading == Shading::Lit && material.pbr && material.pbr->transmission > 0 &&
           material.pbr->workflow == Pbr::Workflow::MetalRoughness;
}

MaterialLayout layout_of(const Material& material, const Mesh& mesh, const DrawList& list) {
    MaterialLayout layout{.variant = {.shading = list.shading}};
    if (!shows_materials(list.shading))
        return layout;

    MeshVariant& variant = layout.variant;
    variant.model = model_of(material, list);
    variant.discards = material.alpha_mode != AlphaMode::Opaque;
    variant.transmits = transmits(material, list.shading);
    if (material.pbr) {
        variant.glossiness = material.pbr->has_glossiness_map;
        variant.clearcoat = material.pbr->clearcoat > 0;
        variant.sheen = material.pbr->sheen_color != glm::vec3(0);
    }
    for (const MapKind kind : all_map_kinds) {
        if (!material.has_map(kind) || std::ranges::count(list.hidden_maps, std::pair(&material, kind)) > 0)
            continue;
        const TextureUse& use = material.map(kind);
        MeshVariant::Map& map = variant.maps.at(static_cast<size_t>(kind));
        map.unit = unit_for(use, kind, layout);
        map.uv = mesh.uv_sets.empty() ? 0 : place_of_uv_set(uv_set_of(mesh, use.uv_set), layout);
        map.channel = kind != MapKind::Opacity       ? use.channel
                      : material.opacity_map_is_grey ? ColorChannel::Green
                                                     : ColorChannel::Alpha;
    }
    return layout;
}

ShaderText text_of(const MeshVariant& variant, int row_length) {
    const std::string head = "#version 330 core\n" + constants_of(variant, row_length) + shaders::color_glsl;
    if (variant.ghost)
        return {head + shaders::mesh_vert, head + shaders::ghost_frag};
    return {head + shaders::mesh_vert,
            variant.shadow ? head + shaders::shadow_frag
                           : head + shaders::surface_glsl + shaders::physical_glsl + shaders::mesh_frag};
}

} // namespace rigscope
