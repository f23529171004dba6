#include "import/assimp/conversion.h"

#include <assimp/material.h>

#include <algorithm>
#include <cmath>

namespace rigscope::assimp {
namespace {

template <typename T>
T property(const aiMaterial& material, const char* name, unsigned type, unsigned index, const T& missing) {
    T value = missing;
    return material.Get(name, type, index, value) == aiReturn_SUCCESS ? value : missing;
}

void copy_embedded(const aiTexture& source, DraftTexture& texture) {
    if (source.mHeight == 0) { // an image file, of mWidth bytes
        texture.embedded_file.assign(reinterpret_cast<const char*>(source.pcData), source.mWidth);
        return;
    }
    texture.embedded_pixels = {static_cast<int>(source.mWidth), static_cast<int>(source.mHeight)};
    std::vector<uint8_t>& pixels = texture.embedded_pixels.pixels;
    for (const aiTexel& texel : items(source.pcData, source.mWidth * source.mHeight))
        pixels.insert(pixels.end(), {texel.r, texel.g, texel.b, texel.a});
}

int texture_at(Conversion& conversion, const aiString& path) {
    std::vector<std::string> names{text(path)};
    const aiTexture* embedded = conversion.scene.GetEmbeddedTexture(path.C_Str());
    if (embedded != nullptr && names[0].starts_with('*')) {
        const std::string file_name = text(embedded->mFilename);
        names.insert(names.begin(), file_name.empty() ? "embedded_" + names[0].substr(1) : file_name);
    }
    const int index = conversion.draft.texture_named(std::move(names));
    if (embedded != nullptr)
        copy_embedded(*embedded, conversion.draft.textures[index]);
    return index;
}

/// Assimp makes up a name where the file has none, or has a procedural texture.
bool is_placeholder(std::string_view path) {
    return path.starts_with("$texture") || path == "dummy_texture.bmp" || path.starts_with("Procedural,num=");
}

Wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror)
        return Wrap::Mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::Clamp : Wrap::Repeat;
}

/// Assimp scales, then turns about the middle of the image, then moves.
glm::mat3 uv_matrix(const aiUVTransform& transform) {
    const float cosine = std::cos(transform.mRotation);
    const float sine = std::sin(transform.mRotation);
    const glm::mat2 turn(cosine, sine, -sine, cosine);
    const glm::vec2 middle = glm::vec2(transform.mScaling.x, transform.mScaling.y) * 0.5F;
    const glm::vec2 move = glm::vec2(transform.mTranslation.x, transform.mTranslation.y) + middle - turn * middle;
    return {glm::vec3(turn[0] * transform.mScaling.x, 0), glm::vec3(turn[1] * transform.mScaling.y, 0),
            glm::vec3(move, 1)};
}

void convert_map(Conversion& conversion, const aiMaterial& source, MapKind kind,
                 std::initializer_list<aiTextureType> types, DraftMaterial& draft) {
    for (const aiTextureType type : types) {
        const aiString path = property(source, AI_MATKEY_TEXTURE(type, 0), aiString());
        if (path.length == 0 || is_placeholder(text(path)))
            continue;
        draft.material.map(kind) = {texture_at(conversion, path),
                                    wrap_of(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                                    wrap_of(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0)),
                                    uv_matrix(property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform()))};
        if (draft.uv_set.empty())
            draft.uv_set = std::to_string(property(source, AI_MATKEY_UVWSRC(type, 0), 0));
        return;
    }
}

glm::vec3 color_of(const aiMaterial& source, const char* name, unsigned type, unsigned index, float missing) {
    const aiColor3D color = property(source, name, type, index, aiColor3D(missing));
    return {color.r, color.g, color.b};
}

/// Approximates glTF's metal and roughness, whose colours are linear already.
void convert_gltf_surface(const aiMaterial& source, DraftMaterial& draft) {
    Material& material = draft.material;
    material.diffuse = color_of(source, AI_MATKEY_COLOR_DIFFUSE, 1);
    material.emissive = color_of(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    const float roughness = std::clamp(property(source, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F), 0.2F, 1.0F);
    material.specular = glm::vec3(0.04F + 0.4F * (1 - roughness));
    material.shininess = 2 / std::pow(roughness, 4.0F);

    const std::string mode = text(property(source, "$mat.gltf.alphaMode", 0, 0, aiString()));
    material.alpha_mode = mode == "BLEND" ? AlphaMode::Blend : mode == "MASK" ? AlphaMode::CutOut : AlphaMode::Opaque;
    material.alpha_cutoff = property(source, "$mat.gltf.alphaCutoff", 0, 0, 0.5F);
    material.opacity = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1)).a;
    draft.alpha_mode_stated = true;
    draft.map_rule = MapRule::Multiply;
}

void convert_classic_surface(const aiMaterial& source, Format format, DraftMaterial& draft) {
    Material& material = draft.material;
    material.diffuse = srgb_to_linear(color_of(source, AI_MATKEY_COLOR_DIFFUSE, 0.8F));
    material.ambient = srgb_to_linear(color_of(source, AI_MATKEY_COLOR_AMBIENT, 0));
    material.specular = srgb_to_linear(color_of(source, AI_MATKEY_COLOR_SPECULAR, 0) *
                                       property(source, AI_MATKEY_SHININESS_STRENGTH, 1.0F));
    material.emissive = srgb_to_linear(color_of(source, AI_MATKEY_COLOR_EMISSIVE, 0));
    material.shininess = property(source, AI_MATKEY_SHININESS, 0.0F);
    if (material.shininess <= 0)
        material.specular = glm::vec3(0);
    material.opacity = property(source, AI_MATKEY_OPACITY, 1.0F);
    if (format == Format::X) {
        material.opacity = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1)).a;
        draft.map_rule = MapRule::Tint;
    }
    if (material.opacity <= 0) // exporters that mix up opacity and transparency write this for a solid
        material.opacity = 1;
}

} // namespace

void convert_materials(Conversion& conversion) {
    for (const aiMaterial* source : items(conversion.scene.mMaterials, conversion.scene.mNumMaterials)) {
        DraftMaterial draft;
        draft.material.name = text(property(*source, AI_MATKEY_NAME, aiString()));
        if (conversion.format == Format::Gltf)
            convert_gltf_surface(*source, draft);
        else
            convert_classic_surface(*source, conversion.format, draft);
        convert_map(conversion, *source, MapKind::Diffuse, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}, draft);
        convert_map(conversion, *source, MapKind::Normal,
                    {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}, draft);
        convert_map(conversion, *source, MapKind::Specular, {aiTextureType_SPECULAR}, draft);
        convert_map(conversion, *source, MapKind::Emissive, {aiTextureType_EMISSIVE}, draft);
        convert_map(conversion, *source, MapKind::Opacity, {aiTextureType_OPACITY}, draft);
        conversion.draft.materials.push_back(std::move(draft));
    }
}

} // namespace rigscope::assimp
