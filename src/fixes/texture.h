#pragma once

#include "model/model.h"

#include <array>

namespace rigscope {

/// The maps that can be given a texture, in the order of MapKind.
inline constexpr std::array<std::string_view, 5> map_names{"diffuse", "normal", "specular", "emissive", "opacity"};

/// Gives a material's map a texture that has pixels. The former one goes, unless something else uses it.
Model with_texture(Model model, int material, MapKind map, Texture texture);

/// With only the materials that stay, which must include all that a mesh has. The textures of the others go too.
Model with_only_materials(Model model, const std::vector<bool>& stays);

} // namespace rigscope
