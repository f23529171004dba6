#pragma once

#include "model/model.h"

namespace rigscope {

/// A map that the view leaves out, in each model that has such a material.
struct HiddenMap {
    std::string material; ///< its key
    MapKind kind = MapKind::Diffuse;

    bool operator==(const HiddenMap&) const = default;
};

/// Their names, or "(unnamed)". See `key_of_index` for their keys.
std::vector<std::string> material_names(const Model& model);

/// How scripts and scene files spell each MapKind.
inline constexpr std::array<std::string_view, all_map_kinds.size()> map_words{"color",
                                                                              "normal",
                                                                              "specular",
                                                                              "emission",
                                                                              "opacity",
                                                                              "detail",
                                                                              "metal",
                                                                              "roughness",
                                                                              "occlusion",
                                                                              "specular-weight",
                                                                              "clearcoat",
                                                                              "clearcoat-roughness",
                                                                              "clearcoat-normal",
                                                                              "sheen-color",
                                                                              "sheen-roughness",
                                                                              "transmission"};

} // namespace rigscope
