#include "import/finish/materials.h"

#include "base/files.h"
#include "os/path.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigscope {
namespace {

/// Games keep gloss or team colour in the alpha of their own formats, so soft alpha counts only in the web's.
bool alpha_means_opacity(const Texture& texture) {
    const std::string extension =
        lower_extension(os::path_from_utf8(texture.path.empty() ? texture.name : texture.path));
    return extension == ".png" || extension == ".webp";
}

AlphaMode infer_alpha_mode(Material& material, std::span<const Texture> textures, std::span<const ImageTraits> traits) {
    const int diffuse = material.map(MapKind::Diffuse).texture;
    int& opacity = material.map(MapKind::Opacity).texture;
    if (opacity != none) {
        const ImageTraits& map = traits[opacity];
        const bool is_diffuse = opacity == diffuse;
        material.opacity = 1;
        material.opacity_map_is_grey = !map.has_alpha && !is_diffuse;
        if (is_diffuse)
            opacity = none;
        if (map.has_alpha)
            return map.hard_alpha ? AlphaMode::CutOut : AlphaMode::Blend;
        return is_diffuse ? AlphaMode::Opaque : AlphaMode::Blend;
    }
    if (material.opacity < 1)
        return AlphaMode::Blend;
    if (diffuse == none || !traits[diffuse].has_alpha)
        return AlphaMode::Opaque;
    if (traits[diffuse].hard_alpha)
        return AlphaMode::CutOut;
    return alpha_means_opacity(textures[diffuse]) ? AlphaMode::Blend : AlphaMode::Opaque;
}

void replace_mapped_factors(const Material& material, Pbr& pbr) {
    const auto replace = [&]<typename T>(MapKind kind, T& factor, float neutral = 1) {
        if (material.has_map(kind))
            factor = T(neutral);
    };
    replace(MapKind::Metal, pbr.metal);
    replace(MapKind::Roughness, pbr.roughness, pbr.has_glossiness_map ? 0 : 1);
    replace(MapKind::Specular, pbr.specular_color);
    replace(MapKind::SpecularWeight, pbr.specular_weight);
    replace(MapKind::Clearcoat, pbr.clearcoat);
    replace(MapKind::ClearcoatRoughness, pbr.clearcoat_roughness);
    replace(MapKind::SheenColor, pbr.sheen_color);
    replace(MapKind::SheenRoughness, pbr.sheen_roughness);
    replace(MapKind::Transmission, pbr.transmission);
}

void apply_map_rule(MapRule rule, Material& material) {
    const auto mapped = [&](MapKind kind) { return material.map(kind).texture != none; };
    if (rule == MapRule::Multiply)
        return;
    if (material.pbr)
        replace_mapped_factors(material, *material.pbr);
    const float brightest = std::max({material.diffuse.r, material.diffuse.g, material.diffuse.b});
    if (mapped(MapKind::Diffuse))
        material.diffuse = rule == MapRule::Tint && brightest > 0 ? material.diffuse / brightest : glm::vec3(1);
    if (mapped(MapKind::Specular))
        material.specular = glm::vec3(1);
    if (mapped(MapKind::Emissive))
        material.emissive = glm::vec3(1);
    else if (rule == MapRule::Tint && material.emissive != glm::vec3(0))
        material.map(MapKind::Emissive) = material.map(MapKind::Diffuse);
}

void clamp_numbers(Pbr& pbr) {
    const auto clamp = [&](float Pbr::* member, float least, float most) {
        pbr.*member = std::isfinite(pbr.*member) ? std::clamp(pbr.*member, least, most) : Pbr{}.*member;
    };
    constexpr float huge = 1e9F;
    for (const auto share : {&Pbr::metal, &Pbr::roughness, &Pbr::occlusion_strength, &Pbr::specular_weight,
                             &Pbr::clearcoat, &Pbr::clearcoat_roughness, &Pbr::sheen_roughness, &Pbr::transmission})
        clamp(share, 0, 1);
    clamp(&Pbr::emissive_strength, 0, huge);
    clamp(&Pbr::ior, 0, huge);
    clamp(&Pbr::normal_scale, -huge, huge);
    clamp(&Pbr::clearcoat_normal_scale, -huge, huge);
    pbr.specular_color = is_finite(pbr.specular_color) ? glm::clamp(pbr.specular_color, 0.0F, huge) : glm::vec3(1);
    pbr.sheen_color = is_finite(pbr.sheen_color) ? glm::clamp(pbr.sheen_color, 0.0F, 1.0F) : glm::vec3(0);
}

void clamp_numbers(Material& material) {
    if (material.pbr)
        clamp_numbers(*material.pbr);
    for (glm::vec3* color : {&material.diffuse, &material.ambient, &material.specular, &material.emissive})
        *color = is_finite(*color) ? glm::clamp(*color, 0.0F, 1.0F) : glm::vec3(0);
    material.shininess = material.shininess > 0 ? std::clamp(material.shininess, 4.0F, 1024.0F) : Material{}.shininess;
    material.opacity = material.opacity < 1 ? std::max(material.opacity, 0.0F) : 1;
    material.alpha_cutoff = std::isfinite(material.alpha_cutoff) ? material.alpha_cutoff : Material{}.alpha_cutoff;
}

Material finish_material(const DraftMaterial& draft, std::span<const Texture> textures,
                         std::span<const ImageTraits> traits) {
    Material material = draft.material;
    clamp_numbers(material);
    for_each_map(material, [&](TextureUse& map) {
        if (!textures[map.texture].found())
            map.lost_texture = std::exchange(map.texture, none);
        if (!is_finite(glm::mat4(map.uv_transform)))
            map.uv_transform = glm::mat3(1);
    });
    // Bump slots hold normal maps as often as height maps; only the first are drawn.
    if (int& normal = material.map(MapKind::Normal).texture;
        !draft.is_literal && normal != none &&
        (traits[normal].grey || normal == material.map(MapKind::Diffuse).texture))
        normal = none;
    apply_map_rule(draft.map_rule, material);
    if (!draft.alpha_mode_stated)
        material.alpha_mode = infer_alpha_mode(material, textures, traits);
    return material;
}

} // namespace

void finish_materials(std::span<const DraftMaterial> drafts, std::span<const ImageTraits> traits, Model& model) {
    for (const DraftMaterial& draft : drafts)
        model.materials.push_back(finish_material(draft, model.textures, traits));

    int plain = none;
    const auto fill_slots = [&](std::vector<int>& materials, const Mesh& mesh) {
        materials.resize(mesh.parts.back().material_slot + 1, none);
        for (int& material : materials) {
            if (material == none && plain == none)
                plain = append(model.materials, Material{.name = "default", .specular = glm::vec3(0.05F)});
            material = material == none ? plain : material;
        }
    };
    for (Placement& placement : model.placements) {
        fill_slots(placement.materials, model.meshes[placement.mesh]);
        for (std::vector<int>& materials : placement.variant_materials)
            fill_slots(materials, model.meshes[placement.mesh]);
    }
}

} // namespace rigscope
