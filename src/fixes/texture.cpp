#include "fixes/texture.h"

#include "fixes/refresh.h"

#include <algorithm>
#include <utility>

namespace rigscope {
namespace {

/// Visits each index of a texture that the materials hold, those of missing ones too.
template <typename Visit>
void for_each_texture_index(std::vector<Material>& materials, const Visit& visit) {
    const auto visit_use = [&](TextureUse& use) {
        for (int* const index : {&use.texture, &use.lost_texture}) {
            if (*index != none)
                visit(*index);
        }
    };
    for (Material& material : materials) {
        for (const MapKind kind : all_map_kinds)
            visit_use(material.map(kind));
        for (UndrawnParts::Map& undrawn : material.undrawn.maps)
            visit_use(undrawn.use);
    }
}

std::vector<bool> textures_in_use(Model& model) {
    std::vector<bool> used(model.textures.size(), false);
    for_each_texture_index(model.materials, [&](int texture) { used[texture] = true; });
    return used;
}

/// Those that were in use and no longer are, with import's warnings about them.
void drop_abandoned_textures(Model& model, const std::vector<bool>& used_before) {
    std::vector<bool> stays = textures_in_use(model);
    for (size_t texture = 0; texture < used_before.size(); ++texture) {
        stays[texture] = stays[texture] || !used_before[texture];
        if (stays[texture])
            continue;
        const std::string opening = "texture '" + model.textures[texture].name + "' ";
        const auto warning = std::ranges::find_if(model.warnings, [&](const Warning& any) {
            return any.code.starts_with("texture-") && any.message.starts_with(opening);
        });
        if (warning != model.warnings.end() && !model.textures[texture].found())
            model.warnings.erase(warning);
    }
    const std::vector<int> places = places_of_staying(stays);
    keep_only(model.textures, stays);
    for_each_texture_index(model.materials, [&](int& texture) { texture = places[texture]; });
}

bool has_alpha(const Image& image) {
    for (size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 255)
            return true;
    }
    return false;
}

/// A map multiplies a colour, which without a map stood in for it.
void let_map_show(Material& material, MapKind map) {
    if (map == MapKind::Diffuse)
        material.diffuse = glm::vec3(1);
    if (map == MapKind::Emissive && material.emissive == glm::vec3(0))
        material.emissive = glm::vec3(1);
    if (map == MapKind::Specular && material.specular == glm::vec3(0))
        material.specular = glm::vec3(1);
    if (map == MapKind::Opacity && material.alpha_mode == AlphaMode::Opaque)
        material.alpha_mode = AlphaMode::Blend;
}

} // namespace

Model with_texture(Model model, int material, MapKind map, Texture texture) {
    const std::vector<bool> used_before = textures_in_use(model);
    Material& changed = model.materials[material];
    if (!changed.has_map(map))
        let_map_show(changed, map);
    if (map == MapKind::Opacity)
        changed.opacity_map_is_grey = !has_alpha(texture.levels[0]);
    const auto user = std::ranges::find_if(model.placements, [&](const Placement& placement) {
        return std::ranges::count(placement.materials, material) > 0;
    });
    texture.bone = user == model.placements.end() ? none : user->bone;

    const auto known = std::ranges::find(model.textures, texture.path, &Texture::path);
    changed.map(map).texture = static_cast<int>(known - model.textures.begin());
    changed.map(map).lost_texture = none;
    if (known == model.textures.end())
        model.textures.push_back(std::move(texture));
    else
        *known = std::move(texture);
    drop_abandoned_textures(model, used_before);
    return model;
}

Model with_only_materials(Model model, const std::vector<bool>& stays) {
    const std::vector<bool> used_before = textures_in_use(model);
    const std::vector<int> places = places_of_staying(stays);
    const auto renumber = [&](std::vector<int>& materials) {
        for (int& material : materials)
            material = places[material];
    };
    for (Placement& placement : model.placements) {
        renumber(placement.materials);
        std::ranges::for_each(placement.variant_materials, renumber);
    }
    keep_only(model.materials, stays);
    drop_abandoned_textures(model, used_before);
    return model;
}

} // namespace rigscope
