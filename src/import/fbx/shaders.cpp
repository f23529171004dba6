#include "import/fbx/shaders.h"

namespace rigscope::fbx {
namespace {

Shader stingray_pbs() {
    using enum ShaderInput;
    return {{"use_color_map"},
            {{BaseColor, "base_color", "TEX_color_map", "use_color_map"},
             {Opacity, "opacity", "TEX_color_map", "use_opacity_map"},
             {Metal, "metallic", "TEX_metallic_map", "use_metallic_map"},
             {Roughness, "roughness", "TEX_roughness_map", "use_roughness_map"},
             {Normal, "", "TEX_normal_map", "use_normal_map"},
             {Occlusion, "", "TEX_ao_map", "use_ao_map"},
             {EmissionColor, "emissive", "TEX_emissive_map", "use_emissive_map"},
             {EmissionWeight, "emissive_intensity"},
             {UvOffset, "uv_offset"},
             {UvScale, "uv_scale"}}};
}

/// Maya's own, and Arnold's aiStandardSurface.
Shader standard_surface() {
    using enum ShaderInput;
    return {{"specularRoughness", "metalness"},
            {{BaseColor, "baseColor", "baseColor"},
             {BaseWeight, "base"},
             {Opacity, "opacity", "opacity"},
             {Metal, "metalness", "metalness"},
             {Roughness, "specularRoughness", "specularRoughness"},
             {Normal, "", "normalCamera"},
             {EmissionColor, "emissionColor", "emissionColor"},
             {EmissionWeight, "emission", "emission"},
             {SpecularColor, "specularColor", "specularColor"},
             {SpecularWeight, "specular", "specular"},
             {Ior, "specularIOR"},
             {Transmission, "transmission", "transmission"},
             {Coat, "coat", "coat"},
             {CoatRoughness, "coatRoughness", "coatRoughness"},
             {CoatNormal, "", "coatNormal"},
             {SheenColor, "sheenColor", "sheenColor"},
             {SheenWeight, "sheen"},
             {SheenRoughness, "sheenRoughness", "sheenRoughness"}}};
}

Shader maya_open_pbr() {
    using enum ShaderInput;
    return {{"specularRoughness", "baseMetalness"},
            {{BaseColor, "baseColor", "baseColor"},
             {BaseWeight, "baseWeight"},
             {Opacity, "geometryOpacity", "geometryOpacity"},
             {Metal, "baseMetalness", "baseMetalness"},
             {Roughness, "specularRoughness", "specularRoughness"},
             {Normal, "", "normalCamera"},
             {EmissionColor, "emissionColor", "emissionColor"},
             {EmissionNits, "emissionLuminance"},
             {SpecularColor, "specularColor", "specularColor"},
             {SpecularWeight, "specularWeight", "specularWeight"},
             {Ior, "specularIOR"},
             {Transmission, "transmissionWeight", "transmissionWeight"},
             {Coat, "coatWeight", "coatWeight"},
             {CoatRoughness, "coatRoughness", "coatRoughness"},
             {CoatNormal, "", "geometryCoatNormal"},
             {SheenColor, "fuzzColor", "fuzzColor"},
             {SheenWeight, "fuzzWeight"},
             {SheenRoughness, "fuzzRoughness", "fuzzRoughness"}}};
}

Shader max_open_pbr() {
    using enum ShaderInput;
    return {{"specular_roughness", "base_metalness"},
            {{BaseColor, "base_color", "base_color_map"},
             {BaseWeight, "base_weight"},
             {Opacity, "", "geometry_opacity_map"},
             {Metal, "base_metalness", "base_metalness_map"},
             {Roughness, "specular_roughness", "specular_roughness_map"},
             {Normal, "", "geometry_normal_map"},
             {Normal, "", "bump_map"},
             {EmissionColor, "emission_color", "emission_color_map"},
             {EmissionWeight, "emission_weight", "emission_weight_map"},
             {EmissionNits, "emission_luminance"},
             {SpecularColor, "specular_color", "specular_color_map"},
             {SpecularWeight, "specular_weight", "specular_weight_map"},
             {Ior, "specular_ior"},
             {Transmission, "transmission_weight", "transmission_weight_map"},
             {Coat, "coat_weight", "coat_weight_map"},
             {CoatRoughness, "coat_roughness", "coat_roughness_map"},
             {CoatNormal, "", "geometry_coat_normal_map"},
             {SheenColor, "fuzz_color", "fuzz_color_map"},
             {SheenWeight, "fuzz_weight"},
             {SheenRoughness, "fuzz_roughness", "fuzz_roughness_map"}}};
}

Shader max_physical() {
    using enum ShaderInput;
    return {{"roughness_inv", "metalness"},
            {{BaseColor, "base_color", "base_color_map"},
             {BaseWeight, "base_weight"},
             {Opacity, "", "cutout_map"},
             {Metal, "metalness", "metalness_map"},
             {Roughness, "roughness", "roughness_map"},
             {IsGlossiness, "roughness_inv"},
             {Normal, "", "bump_map"},
             {EmissionColor, "emit_color", "emit_color_map"},
             {EmissionWeight, "emission", "emission_map"},
             {EmissionNits, "emit_luminance"},
             {SpecularColor, "refl_color", "refl_color_map"},
             {SpecularWeight, "reflectivity", "reflectivity_map"},
             {Ior, "trans_ior"},
             {Transmission, "transparency", "transparency_map"},
             {Coat, "coating", "coat_map"},
             {CoatRoughness, "coat_roughness", "coat_rough_map"},
             {CoatIsGlossiness, "coat_roughness_inv"},
             {SheenColor, "sheen_color", "sheen_color_map"},
             {SheenWeight, "sheen"},
             {SheenRoughness, "sheen_roughness", "sheen_rough_map"}}};
}

Shader max_metal_roughness() {
    using enum ShaderInput;
    return {{"useGlossiness", "metalness"},
            {{IsGlossiness, "useGlossiness"},
             {BaseColor, "baseColor", "base_color_map"},
             {Occlusion, "", "ao_map"},
             {Normal, "bump_map_amt", "norm_map"},
             {EmissionColor, "emit_color", "emit_color_map"},
             {Opacity, "", "opacity_map"},
             {Metal, "metalness", "metalness_map"},
             {Roughness, "roughness", "roughness_map"}}};
}

Shader max_specular_glossiness() {
    using enum ShaderInput;
    return {{"useGlossiness", "glossiness"},
            {{IsGlossiness, "useGlossiness"},
             {BaseColor, "baseColor", "base_color_map"},
             {Occlusion, "", "ao_map"},
             {Normal, "bump_map_amt", "norm_map"},
             {EmissionColor, "emit_color", "emit_color_map"},
             {Opacity, "", "opacity_map"},
             {SpecularColor, "specular", "specular_map"},
             {Roughness, "glossiness", "glossiness_map"}},
            Shader::Kind::SpecularGlossiness};
}

Shader max_gltf() {
    using enum ShaderInput;
    return {{"ambientOcclusion", "alphaMode"},
            {{BaseColor, "baseColor", "baseColorMap"},
             {Opacity, "", "alphaMap"},
             {AlphaMode, "alphaMode"},
             {AlphaCutoff, "alphaCutoff"},
             {DoubleSided, "doubleSided"},
             {Unlit, "unlit"},
             {Metal, "metalness", "metalnessMap"},
             {Roughness, "roughness", "roughnessMap"},
             {Normal, "normal", "normalMap"},
             {Occlusion, "ambientOcclusion", "ambientOcclusionMap"},
             {EmissionColor, "emissionColor", "emissionMap"},
             {SpecularColor, "specularColor", "specularColorMap", "", "enableSpecular"},
             {SpecularWeight, "specular", "specularMap", "", "enableSpecular"},
             {Ior, "indexOfRefraction", "", "", "enableIndexOfRefraction"},
             {Transmission, "transmission", "transmissionMap", "", "enableTransmission"},
             {Coat, "clearcoat", "clearcoatMap", "", "enableClearCoat"},
             {CoatRoughness, "clearcoatRoughness", "clearcoatRoughnessMap", "", "enableClearCoat"},
             {CoatNormal, "clearcoatNormal", "clearcoatNormalMap", "", "enableClearCoat"},
             {SheenColor, "sheenColor", "sheenColorMap", "", "enableSheen"},
             {SheenRoughness, "sheenRoughness", "sheenRoughnessMap", "", "enableSheen"}}};
}

Shader principled_bsdf() {
    using enum ShaderInput;
    return {{},
            {{BaseColor, "DiffuseColor", "DiffuseColor"},
             {Opacity, "Opacity", "TransparencyFactor"},
             {Opacity, "", "TransparentColor"},
             {Metal, "ReflectionFactor", "ReflectionFactor"},
             {Roughness, "ShininessExponent", "ShininessExponent"},
             {Roughness, "", "Shininess"},
             {Normal, "BumpFactor", "NormalMap"},
             {EmissionColor, "EmissiveColor", "EmissiveColor"},
             {EmissionWeight, "EmissiveFactor"},
             {SpecularWeight, "SpecularFactor", "SpecularFactor"}},
            Shader::Kind::Blender};
}

} // namespace

std::span<const Shader> plug_in_shaders() {
    static const std::vector<Shader> shaders{
        stingray_pbs(), standard_surface(),    maya_open_pbr(),           max_open_pbr(),
        max_physical(), max_metal_roughness(), max_specular_glossiness(), max_gltf()};
    return shaders;
}

const Shader& blender_shader() {
    static const Shader shader = principled_bsdf();
    return shader;
}

} // namespace rigscope::fbx
