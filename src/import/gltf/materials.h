#pragma once

#include "import/gltf/textures.h"

namespace rigscope::gltf {

/// Adds each material to the draft when it is first used.
class MaterialConverter {
public:
    explicit MaterialConverter(Conversion& conversion) : conversion_(conversion), textures_(conversion) {}

    /// An absent index gives glTF's default material.
    int material_for(const Item& index);

private:
    Material convert(const Item& source);
    void read_metal_and_roughness(const Item& source, Material& material);
    void read_specular_and_glossiness(const Item& source, Material& material);
    void read_layers(const Item& source, Material& material);
    UndrawnParts undrawn_parts(const Item& source);
    void find_maps(const Item& item, const std::string& pointer, std::vector<UndrawnParts::Map>& maps);

    Conversion& conversion_;
    TextureConverter textures_;
    std::map<std::optional<size_t>, int> converted_;
};

} // namespace rigscope::gltf
