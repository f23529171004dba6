#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The physically based shaders that programs write into FBX materials, as tables of their properties.
namespace rigscope::fbx {

/// What a shader's property means.
enum class ShaderInput : uint8_t {
    BaseColor,
    BaseWeight,
    Opacity,
    Metal,
    Roughness,
    IsGlossiness, ///< 1 if the roughness and its map are the other way round
    Normal,
    Occlusion,
    EmissionColor,
    EmissionWeight,
    EmissionNits,
    SpecularColor,
    SpecularWeight,
    Ior,
    Transmission,
    Coat,
    CoatRoughness,
    CoatIsGlossiness,
    CoatNormal,
    SheenColor,
    SheenWeight,
    SheenRoughness,
    UvOffset,
    UvScale,
    AlphaMode, ///< 1 opaque, 2 cut out, 3 blended
    AlphaCutoff,
    DoubleSided,
    Unlit,
};

/// Properties go by the last part of their names, in any letter case: "3dsMax|main|baseColor" is "basecolor".
struct ShaderRow {
    ShaderInput input = ShaderInput::BaseColor;
    std::string_view value;
    std::string_view map;        ///< takes the texture. 3ds Max turns it off by the same name with "_on"
    std::string_view map_switch; ///< the map counts only if this is there, and on
    std::string_view row_switch; ///< likewise for both the value and the map
};

struct Shader {
    enum class Kind : uint8_t { MetalRoughness, SpecularGlossiness, Blender };

    std::vector<std::string_view> marks; ///< properties that together tell it from all other shaders
    std::vector<ShaderRow> rows;         ///< of two maps for one input, the first wins
    Kind kind = Kind::MetalRoughness;
};

std::span<const Shader> plug_in_shaders();
/// The Principled BSDF has no marks: it goes into Phong's properties, in scales of its own.
const Shader& blender_shader();

} // namespace rigscope::fbx
