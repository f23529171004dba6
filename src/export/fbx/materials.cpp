#include "export/fbx/file.h"
#include "export/name_pool.h"
#include "export/textures.h"
#include "image/png.h"
#include "os/path.h"

#include <algorithm>
#include <array>
#include <map>

namespace rigscope::fbx_output {
namespace {

/// Empty for a map that Phong does not have.
std::string_view property_of(MapKind kind) {
    constexpr std::array<std::string_view, 5> properties{"DiffuseColor", "NormalMap", "SpecularColor", "EmissiveColor",
                                                         "TransparentColor"};
    const auto index = static_cast<size_t>(kind);
    return index < properties.size() ? properties.at(index) : "";
}

/// Empty unless the texture's own bytes are in a format that the engines read.
std::string_view extension_of(const Texture& texture) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> signatures{
        {{"\x89PNG", ".png"}, {"\xFF\xD8\xFF", ".jpg"}, {"DDS ", ".dds"}, {"BM", ".bmp"}}};
    for (const auto& [signature, extension] : signatures) {
        if (texture.file_bytes.starts_with(signature))
            return extension;
    }
    // TGA has no signature, but its second byte is 0 or 1, which no other format's is.
    const bool is_tga = texture.file_bytes.size() > 1 && static_cast<uint8_t>(texture.file_bytes[1]) <= 1 &&
                        to_lower(texture.path.empty() ? texture.name : texture.path).ends_with(".tga");
    return is_tga ? ".tga" : "";
}

/// The name without its folders, its extension, and whatever Windows forbids in a file's name.
std::string file_stem_of(std::string_view name) {
    name.remove_prefix(name.find_last_of("/\\") + 1);
    std::string stem(trim(name.substr(0, name.rfind('.'))));
    const auto is_forbidden = [](char letter) {
        return static_cast<uint8_t>(letter) < ' ' || std::string_view("<>:\"|?*").contains(letter);
    };
    std::ranges::replace_if(stem, is_forbidden, '_');
    return stem.empty() ? "texture" : stem;
}

class Textures {
public:
    Textures(File& file, std::string_view prefix) : file_(file), prefix_(prefix) {}

    ObjectId add(const TextureUse& use) {
        const Video& video = video_of(use.texture);
        const Object texture = file_.add_object("Texture", video.name, "Texture", "");
        texture.record.add("Type", {"TextureVideoClip"});
        texture.record.add("Version", {202});
        texture.record.add("TextureName", {std::format("{}{}\1Texture", video.name, '\0')});
        Record& properties = texture.record.add("Properties70");
        properties.add_text("UVSet", uv_set_name(use));
        properties.add_property("UseMaterial", "bool", "", "", {1});
        properties.add_enum("WrapModeU", use.wrap_u == Wrap::Clamp ? 1 : 0);
        properties.add_enum("WrapModeV", use.wrap_v == Wrap::Clamp ? 1 : 0);
        if (use.wrap_u == Wrap::Mirror || use.wrap_v == Wrap::Mirror)
            file_.warnings.push_back(std::format("texture '{}' repeats, since FBX cannot mirror it", video.name));
        add_transform(properties, use.uv_transform, video.name);
        texture.record.add("Media", {std::format("{}{}\1Video", video.name, '\0')});
        texture.record.add("FileName", {video.name});
        texture.record.add("RelativeFilename", {video.name});
        file_.connect(video.id, texture.id);
        return texture.id;
    }

private:
    struct Video {
        ObjectId id = 0;
        std::string name;
    };

    std::string uv_set_name(const TextureUse& use) const {
        const auto has_set = [&](const Mesh& mesh) {
            return std::ranges::count(mesh.uv_sets, use.uv_set, &UvSet::name) > 0;
        };
        return !use.uv_set.empty() && std::ranges::any_of(file_.model.meshes, has_set) ? use.uv_set : "default";
    }

    void add_transform(Record& properties, const glm::dmat3& matrix, const std::string& name) {
        if (matrix == glm::dmat3(1))
            return;
        const glm::dvec2 u(matrix[0]);
        const glm::dvec2 v(matrix[1]);
        const double sign = u.x < 0 && v.y > 0 ? -1 : 1; // a mirror in u stays one, for readers that do not turn UVs
        const double angle = std::atan2(sign * u.y, sign * u.x);
        const glm::dvec2 along(std::cos(angle), std::sin(angle));
        properties.add_animatable("Translation", "Vector", {matrix[2].x, matrix[2].y, 0});
        properties.add_animatable("Rotation", "Vector", {0, 0, glm::degrees(angle)});
        properties.add_animatable("Scaling", "Vector", {glm::dot(u, along), along.x * v.y - along.y * v.x, 1});
        if (std::abs(glm::dot(v, along)) > 1e-4 * glm::length(v))
            file_.warnings.push_back(std::format("texture '{}' lost its shear, which FBX cannot hold", name));
    }

    const Video& video_of(int index) {
        if (const auto known = videos_.find(index); known != videos_.end())
            return known->second;
        const Texture& texture = file_.model.textures[index];
        const std::string_view extension = has_sound_bytes(texture) ? extension_of(texture) : "";
        const std::string name =
            names_.take(prefix_ + file_stem_of(texture.name), extension.empty() ? ".png" : extension);
        file_.images.push_back({os::path_from_utf8(name), extension.empty()
                                                              ? encode_png(image_to_write(texture, file_.warnings))
                                                              : texture.file_bytes});
        const Object video = file_.add_object("Video", name, "Video", "Clip");
        video.record.add("Type", {"Clip"});
        video.record.add("Properties70").add_property("Path", "KString", "XRefUrl", "", {name});
        video.record.add("UseMipMap", {0});
        video.record.add("Filename", {name});
        video.record.add("RelativeFilename", {name});
        video.record.add("Content", {Value::raw(file_.images.back().bytes)});
        return videos_[index] = {video.id, name};
    }

    File& file_;
    std::string prefix_;
    NamePool names_;
    std::map<int, Video> videos_;
};

void add_color(Record& properties, const std::string& name, const glm::vec3& linear) {
    properties.add_animatable(name + "Color", "Color", linear_to_srgb(linear));
    properties.add_animatable(name + "Factor", "Number", 1.0);
}

ObjectId add_material(File& file, const Material& material, Textures& textures) {
    const Object object = file.add_object("Material", material.name, "Material", "");
    object.record.add("Version", {102});
    object.record.add("ShadingModel", {"phong"});
    object.record.add("MultiLayer", {0});
    Record& properties = object.record.add("Properties70");
    add_color(properties, "Diffuse", material.diffuse);
    add_color(properties, "Ambient", material.ambient);
    add_color(properties, "Specular", material.specular);
    add_color(properties, "Emissive", material.emissive);
    properties.add_animatable("ShininessExponent", "Number", material.shininess);
    properties.add_double("Shininess", material.shininess);
    properties.add_animatable("ReflectionFactor", "Number", 0.0);
    // An opacity of 0 is taken for an exporter's mistake, and drawn solid.
    const bool is_solid = material.pbr && material.alpha_mode == AlphaMode::Opaque;
    const double opacity = is_solid ? 1 : std::max(material.opacity, 1e-4F);
    properties.add_animatable("TransparentColor", "Color", glm::dvec3(1));
    properties.add_animatable("TransparencyFactor", "Number", 1 - opacity);
    properties.add_double("Opacity", opacity);

    size_t lost_maps = 0;
    for (const MapKind kind : all_map_kinds) {
        if (!material.has_map(kind))
            continue;
        if (property_of(kind).empty())
            ++lost_maps;
        else
            file.connect(textures.add(material.map(kind)), object.id, property_of(kind));
    }
    if (lost_maps > 0)
        file.warnings.push_back(
            std::format("material '{}' lost {} that FBX has no place for", material.name, counted(lost_maps, "map")));
    return object.id;
}

} // namespace

void add_materials(File& file, std::string_view image_prefix) {
    const Model& model = file.model;
    std::ranges::move(missing_texture_warnings(model), std::back_inserter(file.warnings));
    Textures textures(file, image_prefix);
    file.materials.resize(model.materials.size(), scene_root);
    size_t physical = 0;
    for (const Placement& placement : model.placements) {
        for (const int material : placement.materials) {
            if (file.materials[material] != scene_root)
                continue;
            file.materials[material] = add_material(file, model.materials[material], textures);
            physical += model.materials[material].pbr ? 1 : 0;
        }
    }
    if (physical > 0)
        file.warnings.push_back(std::format("{} became the nearest Phong", counted(physical, "physical material")));
    if (!model.variants.empty())
        file.warnings.push_back(
            std::format("left out {}, since FBX has none", counted(model.variants.size(), "material variant")));
}

} // namespace rigscope::fbx_output
