#include "import/gltf/materials.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::gltf {
namespace {

void set_base_color(const Item& factor, Material& material) {
    const glm::vec4 color = factor.numbers_or(glm::vec4(1));
    material.diffuse = color;
    material.opacity = color.a;
}

AlphaMode alpha_mode_of(const Item& mode) {
    const std::string name = mode.text("OPAQUE");
    if (name != "OPAQUE" && name != "MASK" && name != "BLEND")
        mode.refuse("it must be OPAQUE, MASK or BLEND");
    return name == "BLEND" ? AlphaMode::Blend : name == "MASK" ? AlphaMode::CutOut : AlphaMode::Opaque;
}

void set_phong_likeness(Material& material) {
    const float roughness = std::clamp(material.pbr->roughness, 0.2F, 1.0F);
    material.specular = glm::vec3(0.04F + 0.4F * (1 - roughness));
    material.shininess = 2 / std::pow(roughness, 4.0F);
}

/// Extras may hold anything, so what only resembles a texture info is none.
bool is_texture_info(const std::string& key, const Json& value, size_t texture_count) {
    return key.ends_with("Texture") && value.is_object() && value.contains("index") &&
           value["index"].is_number_unsigned() && value["index"] < texture_count;
}

} // namespace

int MaterialConverter::material_for(const Item& index) {
    const std::optional<size_t> key = index ? std::optional<size_t>(index.whole()) : std::nullopt;
    if (const auto known = converted_.find(key); known != converted_.end())
        return known->second;
    DraftMaterial material{.material = convert(index ? conversion_.file.entry("materials", index) : Item()),
                           .map_rule = MapRule::Multiply,
                           .alpha_mode_stated = true,
                           .is_literal = true};
    return converted_[key] = append(conversion_.draft.materials, std::move(material));
}

Material MaterialConverter::convert(const Item& source) {
    Material material{.name = source["name"].text(),
                      .emissive = source["emissiveFactor"].numbers_or(glm::vec3(0)),
                      .alpha_mode = alpha_mode_of(source["alphaMode"]),
                      .alpha_cutoff = source["alphaCutoff"].number(0.5F),
                      .pbr = Pbr{},
                      .single_sided = !source["doubleSided"].flag(false)};
    const Item glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
    if (glossy)
        read_specular_and_glossiness(glossy, material);
    else
        read_metal_and_roughness(source["pbrMetallicRoughness"], material);

    Pbr& pbr = *material.pbr;
    material.map(MapKind::Normal) = textures_.use_of(source["normalTexture"]);
    pbr.normal_scale = source["normalTexture"]["scale"].number(1);
    material.map(MapKind::Occlusion) = textures_.use_of(source["occlusionTexture"]);
    pbr.occlusion_strength = source["occlusionTexture"]["strength"].number(1);
    material.map(MapKind::Emissive) = textures_.use_of(source["emissiveTexture"]);
    pbr.emissive_strength = source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    pbr.ior = source.extension("KHR_materials_ior")["ior"].number(1.5F);
    if (const Item specular = source.extension("KHR_materials_specular"); !glossy) {
        pbr.specular_weight = specular["specularFactor"].number(1);
        pbr.specular_color = specular["specularColorFactor"].numbers_or(glm::vec3(1));
        material.map(MapKind::SpecularWeight) = textures_.use_of(specular["specularTexture"], ColorChannel::Alpha);
        material.map(MapKind::Specular) = textures_.use_of(specular["specularColorTexture"]);
    }
    read_layers(source, material);
    if (source.extension("KHR_materials_unlit"))
        pbr.workflow = Pbr::Workflow::Unlit;
    set_phong_likeness(material);
    material.undrawn = undrawn_parts(source);
    return material;
}

void MaterialConverter::read_metal_and_roughness(const Item& source, Material& material) {
    set_base_color(source["baseColorFactor"], material);
    material.pbr->metal = source["metallicFactor"].number(1);
    material.pbr->roughness = source["roughnessFactor"].number(1);
    material.map(MapKind::Diffuse) = textures_.use_of(source["baseColorTexture"]);
    material.map(MapKind::Metal) = textures_.use_of(source["metallicRoughnessTexture"], ColorChannel::Blue);
    material.map(MapKind::Roughness) = textures_.use_of(source["metallicRoughnessTexture"], ColorChannel::Green);
}

void MaterialConverter::read_specular_and_glossiness(const Item& source, Material& material) {
    set_base_color(source["diffuseFactor"], material);
    material.map(MapKind::Diffuse) = textures_.use_of(source["diffuseTexture"]);
    material.map(MapKind::Specular) = textures_.use_of(source["specularGlossinessTexture"]);
    material.map(MapKind::Roughness) = textures_.use_of(source["specularGlossinessTexture"], ColorChannel::Alpha);
    material.pbr = {.workflow = Pbr::Workflow::SpecularGlossiness,
                    .metal = 0,
                    .roughness = 1 - source["glossinessFactor"].number(1),
                    .has_glossiness_map = material.has_map(MapKind::Roughness),
                    .specular_color = source["specularFactor"].numbers_or(glm::vec3(1))};
}

void MaterialConverter::read_layers(const Item& source, Material& material) {
    Pbr& pbr = *material.pbr;
    const Item coat = source.extension("KHR_materials_clearcoat");
    pbr.clearcoat = coat["clearcoatFactor"].number(0);
    pbr.clearcoat_roughness = coat["clearcoatRoughnessFactor"].number(0);
    pbr.clearcoat_normal_scale = coat["clearcoatNormalTexture"]["scale"].number(1);
    material.map(MapKind::Clearcoat) = textures_.use_of(coat["clearcoatTexture"]);
    material.map(MapKind::ClearcoatRoughness) =
        textures_.use_of(coat["clearcoatRoughnessTexture"], ColorChannel::Green);
    material.map(MapKind::ClearcoatNormal) = textures_.use_of(coat["clearcoatNormalTexture"]);

    const Item sheen = source.extension("KHR_materials_sheen");
    pbr.sheen_color = sheen["sheenColorFactor"].numbers_or(glm::vec3(0));
    pbr.sheen_roughness = sheen["sheenRoughnessFactor"].number(0);
    material.map(MapKind::SheenColor) = textures_.use_of(sheen["sheenColorTexture"]);
    material.map(MapKind::SheenRoughness) = textures_.use_of(sheen["sheenRoughnessTexture"], ColorChannel::Alpha);

    const Item transmission = source.extension("KHR_materials_transmission");
    pbr.transmission = transmission["transmissionFactor"].number(0);
    material.map(MapKind::Transmission) = textures_.use_of(transmission["transmissionTexture"]);
}

UndrawnParts MaterialConverter::undrawn_parts(const Item& source) {
    Json kept;
    for (const std::string& name : source["extensions"].keys()) {
        if (is_drawn_extension(name) || !source.extension(name))
            continue;
        kept["extensions"][name] = source.extension(name).json();
        warn_of_undrawn_extension(conversion_, name);
    }
    if (const Item extras = source["extras"])
        kept["extras"] = extras.json();
    if (kept.is_null())
        return {};
    UndrawnParts parts{kept.dump()};
    find_maps(Item(&kept, source.place()), "", parts.maps);
    return parts;
}

void MaterialConverter::find_maps(const Item& item, const std::string& pointer, std::vector<UndrawnParts::Map>& maps) {
    if (!item || !item.json().is_structured())
        return;
    const size_t texture_count = conversion_.file.root()["textures"].size();
    for (const auto& member : item.json().items()) {
        const Item inner(&member.value(), item.place() + '.' + member.key());
        const std::string inner_pointer = pointer + (Json::json_pointer() / member.key()).to_string();
        if (is_texture_info(member.key(), member.value(), texture_count))
            maps.push_back({inner_pointer, textures_.use_of(inner)});
        else
            find_maps(inner, inner_pointer, maps);
    }
}

} // namespace rigscope::gltf
