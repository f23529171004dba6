#include "model/material.h"

#include <cmath>

namespace rigscope {

bool holds_color(MapKind kind) {
    return kind == MapKind::Diffuse || kind == MapKind::Specular || kind == MapKind::Emissive ||
           kind == MapKind::SheenColor;
}

TextureUse& Material::map(MapKind kind) {
    const auto index = static_cast<size_t>(kind);
    return index < map_kind_count ? maps.at(index) : pbr_maps.at(index - map_kind_count);
}

const TextureUse& Material::map(MapKind kind) const {
    const auto index = static_cast<size_t>(kind);
    return index < map_kind_count ? maps.at(index) : pbr_maps.at(index - map_kind_count);
}

Pbr pbr_of(const Material& material) {
    if (material.pbr)
        return *material.pbr;
    // Walter and others, "Microfacet Models for Refraction through Rough Surfaces" (2007), relate the two.
    const float roughness = material.specular == glm::vec3(0) ? 1 : std::pow(2 / (material.shininess + 2), 0.25F);
    return {.metal = 0, .roughness = roughness};
}

// IEC 61966-2-1.
glm::vec3 srgb_to_linear(const glm::vec3& color) {
    const glm::vec3 c = glm::max(color, 0.0F);
    return glm::mix(glm::pow((c + 0.055F) / 1.055F, glm::vec3(2.4F)), c / 12.92F,
                    glm::lessThan(c, glm::vec3(0.04045F)));
}

glm::vec3 linear_to_srgb(const glm::vec3& color) {
    const glm::vec3 c = glm::max(color, 0.0F);
    return glm::mix(1.055F * glm::pow(c, glm::vec3(1 / 2.4F)) - 0.055F, c * 12.92F,
                    glm::lessThan(c, glm::vec3(0.0031308F)));
}

} // namespace rigscope
