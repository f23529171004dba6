#include "inspect/material_diff.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

template <typename T>
bool beyond_rounding(const T& a, const T& b) {
    return glm::distance(a, b) > 1e-3F * std::max(glm::length(a), 1.0F);
}

/// One of them at least is physical.
std::string physical_change(const Material& was, const Material& is) {
    const Pbr before = pbr_of(was);
    const Pbr after = pbr_of(is);
    if (before.workflow != after.workflow || before.has_glossiness_map != after.has_glossiness_map)
        return "workflow";
    for (const auto& [member, label] : pbr_labels) {
        if (beyond_rounding(before.*member, after.*member))
            return label;
    }
    if (beyond_rounding(before.specular_color, after.specular_color))
        return "specular colour";
    if (beyond_rounding(before.sheen_color, after.sheen_color))
        return "sheen colour";
    if (beyond_rounding(was.emissive, is.emissive))
        return "emission";
    if (was.alpha_mode != is.alpha_mode ||
        (was.alpha_mode == AlphaMode::CutOut && beyond_rounding(was.alpha_cutoff, is.alpha_cutoff)))
        return "alpha mode";
    return was.single_sided != is.single_sided ? "sides" : "";
}

bool same_sampling(const TextureUse& was, TextureUse is) {
    for (int column = 0; column < 3; ++column) {
        if (beyond_rounding(was.uv_transform[column], is.uv_transform[column]))
            return false;
    }
    is.texture = was.texture;
    is.uv_transform = was.uv_transform;
    return was == is;
}

} // namespace

std::string texture_file_name(const Texture& texture) {
    return texture.name.substr(texture.name.find_last_of("/\\") + 1);
}

std::string material_change(const Model& old_model, const Material& was, const Model& new_model, const Material& is) {
    const auto rough_color = [](const Material& material) {
        return glm::round(glm::vec4(linear_to_srgb(material.diffuse), material.opacity) * 50.0F);
    };
    if (rough_color(was) != rough_color(is))
        return "colour";
    for (const MapKind kind : all_map_kinds) {
        if (!was.has_map(kind) && !is.has_map(kind))
            continue;
        if (was.has_map(kind) != is.has_map(kind) ||
            texture_file_name(old_model.textures[was.map(kind).texture]) !=
                texture_file_name(new_model.textures[is.map(kind).texture]) ||
            (was.pbr && is.pbr && !same_sampling(was.map(kind), is.map(kind))))
            return std::string(map_labels.at(static_cast<size_t>(kind))) + " map";
    }
    return was.pbr || is.pbr ? physical_change(was, is) : "";
}

} // namespace rigscope
