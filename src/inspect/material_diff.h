#pragma once

#include "model/model.h"

namespace rigscope {

inline constexpr std::array<const char*, all_map_kinds.size()> map_labels{
    "colour",           "normal",          "specular",        "emission",
    "opacity",          "detail",          "metal",           "roughness",
    "occlusion",        "specular weight", "clearcoat",       "clearcoat roughness",
    "clearcoat normal", "sheen colour",    "sheen roughness", "transmission"};

inline constexpr std::array<std::pair<float Pbr::*, const char*>, 12> pbr_labels{
    {{&Pbr::metal, "metal"},
     {&Pbr::roughness, "roughness"},
     {&Pbr::normal_scale, "normal scale"},
     {&Pbr::occlusion_strength, "occlusion strength"},
     {&Pbr::emissive_strength, "emission strength"},
     {&Pbr::ior, "index of refraction"},
     {&Pbr::specular_weight, "specular weight"},
     {&Pbr::clearcoat, "clearcoat"},
     {&Pbr::clearcoat_roughness, "clearcoat roughness"},
     {&Pbr::clearcoat_normal_scale, "clearcoat normal scale"},
     {&Pbr::sheen_roughness, "sheen roughness"},
     {&Pbr::transmission, "transmission"}}};

/// Without its folder, which depends on where the model was saved.
std::string texture_file_name(const Texture& texture);

/// The first thing beyond rounding in which two materials differ, such as "roughness" or "normal map"; or empty.
std::string material_change(const Model& old_model, const Material& was, const Model& new_model, const Material& is);

} // namespace rigscope
