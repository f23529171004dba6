#include "import/fbx/materials.h"

#include "base/base64.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace rigscope::fbx {
namespace {

/// The map that a material's property feeds. Shader plug-ins prefix theirs, as in "Maya|baseColor".
std::optional<MapKind> map_kind_of(std::string_view property) {
    static const std::map<std::string_view, MapKind> kinds{{"DiffuseColor", MapKind::Diffuse},
                                                           {"baseColor", MapKind::Diffuse},
                                                           {"base_color_map", MapKind::Diffuse},
                                                           {"baseColorMap", MapKind::Diffuse},
                                                           {"TEX_color_map", MapKind::Diffuse},
                                                           {"NormalMap", MapKind::Normal},
                                                           {"Bump", MapKind::Normal},
                                                           {"normalCamera", MapKind::Normal},
                                                           {"bump_map", MapKind::Normal},
                                                           {"norm_map", MapKind::Normal},
                                                           {"normalMap", MapKind::Normal},
                                                           {"TEX_normal_map", MapKind::Normal},
                                                           {"SpecularColor", MapKind::Specular},
                                                           {"SpecularFactor", MapKind::Specular},
                                                           {"specularColor", MapKind::Specular},
                                                           {"EmissiveColor", MapKind::Emissive},
                                                           {"emissionColor", MapKind::Emissive},
                                                           {"emit_color_map", MapKind::Emissive},
                                                           {"TEX_emissive_map", MapKind::Emissive},
                                                           {"TransparentColor", MapKind::Opacity},
                                                           {"TransparencyFactor", MapKind::Opacity},
                                                           {"opacity", MapKind::Opacity},
                                                           {"cutout_map", MapKind::Opacity},
                                                           {"opacity_map", MapKind::Opacity}};
    const auto found = kinds.find(property.substr(property.rfind('|') + 1));
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

bool names_a_file(const Object& texture) {
    return !texture.record["RelativeFilename"].text().empty() || !texture.record["FileName"].text().empty() ||
           texture.first_child("Video") != nullptr;
}

/// The textures with a file, under any layers and shader nodes.
std::vector<const Object*> file_textures(const Object& top) {
    constexpr size_t most_visited = 64; // connections may form a cycle
    std::vector<const Object*> found{&top};
    std::vector<const Object*> files;
    for (size_t i = 0; i < std::min(found.size(), most_visited); ++i) {
        if (found[i]->kind == "Texture" && names_a_file(*found[i]))
            files.push_back(found[i]);
        for (const Link& link : found[i]->children) {
            if (link.object->kind.ends_with("Texture"))
                found.push_back(link.object);
        }
    }
    return files;
}

/// The one of those that is drawn; or null.
const Object* file_texture(const Object& top) {
    const std::vector<const Object*> files = file_textures(top);
    return files.empty() ? nullptr : files[0];
}

glm::vec3 color_of(const Properties& properties, const std::string& name, double missing) {
    const glm::dvec3 color = properties.vector(name + "Color", properties.vector(name, glm::dvec3(missing)));
    return srgb_to_linear(glm::vec3(color * properties.number(name + "Factor", 1)));
}

float opacity_of(const Properties& properties) {
    const glm::dvec3 clear =
        properties.vector("TransparentColor", glm::dvec3(1)) * properties.number("TransparencyFactor", 0);
    const double opacity =
        properties.has_own("Opacity") ? properties.number("Opacity", 1) : 1 - (clear.r + clear.g + clear.b) / 3;
    return opacity > 0 ? static_cast<float>(opacity) : 1; // exporters that mix up the two write 0 for a solid
}

Material read_surface(const Object& source) {
    const Properties& properties = source.properties;
    Material material{
        .name = source.name,
        .diffuse = color_of(properties, "Diffuse", 0.8),
        .ambient = color_of(properties, "Ambient", 0),
        .specular = color_of(properties, "Specular", 0),
        .emissive = color_of(properties, "Emissive", 0),
        .shininess = static_cast<float>(properties.number("ShininessExponent", properties.number("Shininess", 20))),
        .opacity = opacity_of(properties)};
    if (const std::string_view model = source.record["ShadingModel"].text(); model == "lambert" || model == "Lambert")
        material.specular = glm::vec3(0);
    for (const char* name : {"baseColor", "base_color"}) { // shaders without a table, in linear light
        if (const std::string_view property = properties.name_ending(name); !property.empty())
            material.diffuse = properties.vector(property, material.diffuse);
    }
    return material;
}

glm::mat3 uv_transform_of(const Properties& texture) {
    const glm::vec3 move = texture.vector("Translation", glm::dvec3(0));
    const glm::vec3 scale = texture.vector("Scaling", glm::dvec3(1));
    const auto angle = static_cast<float>(glm::radians(texture.vector("Rotation", glm::dvec3(0)).z));
    glm::mat3 transform(1);
    if (scale.x != 0 && scale.y != 0)
        transform = {glm::vec3(std::cos(angle), std::sin(angle), 0) * scale.x,
                     glm::vec3(-std::sin(angle), std::cos(angle), 0) * scale.y, glm::vec3(move.x, move.y, 1)};
    if (texture.number("UVSwap", 0) != 0) // before the rest
        std::swap(transform[0], transform[1]);
    return transform;
}

std::string_view file_name_of(const Record& video) {
    return video["Filename"].text().empty() ? video["RelativeFilename"].text() : video["Filename"].text();
}

std::string_view image_name_of(const Object& texture) {
    for (const char* member : {"RelativeFilename", "FileName"}) {
        if (!texture.record[member].text().empty())
            return texture.record[member].text();
    }
    return texture.name;
}

/// A renderer has only so many texture units.
bool has_room_for(const Material& material, int texture) {
    constexpr size_t most_textures = 13;
    std::set<int> textures{texture};
    for_each_map(material, [&](const TextureUse& map) { textures.insert(map.texture); });
    return textures.size() <= most_textures;
}

bool has_content(const Record& video) {
    return std::ranges::any_of(video["Content"].values, [](const Value& part) { return !text_of(part).empty(); });
}

} // namespace

MaterialConverter::MaterialConverter(Conversion& conversion)
    : conversion_(conversion), from_blender_(has_principled_materials(conversion.document.tree())) {
    for (const Object& object : conversion.document.objects()) {
        if (object.kind == "Video" && has_content(object.record))
            embedded_.emplace(file_name_of(object.record), &object.record);
    }
}

int MaterialConverter::texture_for(const Object& texture) {
    const Tree& tree = conversion_.document.tree();
    const Object* const video = texture.first_child("Video");
    const Record& media = video != nullptr ? video->record : texture.record;
    std::vector<std::string> names;
    for (const Record* name : {&texture.record["RelativeFilename"], &texture.record["FileName"],
                               &media["RelativeFilename"], &media["Filename"]}) {
        if (std::ranges::count(names, tree.unescaped(name->text())) == 0)
            names.push_back(tree.unescaped(name->text()));
    }
    const int index = conversion_.draft.texture_named(std::move(names));

    const auto twin = embedded_.find(video != nullptr ? file_name_of(media) : texture.record["FileName"].text());
    const Record& holder = has_content(media) || twin == embedded_.end() ? media : *twin->second;
    if (std::string& bytes = conversion_.draft.textures[index].embedded_file; bytes.empty()) {
        for (const Value& part : holder["Content"].values)
            bytes += tree.binary ? std::string(text_of(part)) : decode_base64(text_of(part));
    }
    return index;
}

void MaterialConverter::use_texture(const Object& texture, MapKind kind, DraftMaterial& material) {
    const Object* const file = file_texture(texture);
    if (file == nullptr || material.material.map(kind).texture != none ||
        !has_room_for(material.material, texture_for(*file)))
        return;
    settled_.insert(image_name_of(*file));
    const Properties& properties = file->properties;
    const auto wrap = [&](const char* name) { return properties.number(name, 0) == 1 ? Wrap::Clamp : Wrap::Repeat; };
    material.material.map(kind) = {texture_for(*file), wrap("WrapModeU"), wrap("WrapModeV"),
                                   uv_transform_of(properties)};
    if (material.material.pbr)
        material.material.map(kind).uv_set = properties.text("UVSet");
    if (kind == MapKind::Diffuse || material.uv_set.empty())
        material.uv_set = properties.text("UVSet");
}

void MaterialConverter::use_phong_maps(const Object& source, DraftMaterial& draft) {
    for (const Link& link : source.children) {
        if (const std::optional<MapKind> kind = map_kind_of(link.property))
            use_texture(*link.object, *kind, draft);
        else if (const Object* file = file_texture(*link.object))
            texture_for(*file); // not drawn, but listed and looked for
    }
}

void MaterialConverter::use_physical_maps(const Object& source, const PhysicalMaterial& physical,
                                          DraftMaterial& draft) {
    for (const Link& link : source.children) {
        if (const Object* file = file_texture(*link.object))
            texture_for(*file);
    }
    const std::vector<PhysicalMaterial::Map> maps = physical.maps();
    for (const auto& [input, kind, texture, is_on] : maps) {
        if (is_on)
            use_texture(*texture, kind, draft);
        else if (const Object* file = file_texture(*texture))
            settled_.insert(image_name_of(*file));
    }
    // Some exporters link these to Phong's properties only.
    for (const Link& link : source.children) {
        const std::optional<MapKind> kind = map_kind_of(link.property);
        if (kind && kind != MapKind::Specular && !link.property.contains('|') &&
            std::ranges::count(maps, *kind, &PhysicalMaterial::Map::kind) == 0)
            use_texture(*link.object, *kind, draft);
    }
    physical.apply(draft);
}

void MaterialConverter::note_undrawn(const Object& source) {
    for (const Link& link : source.children) {
        const std::string_view property = link.property.substr(link.property.rfind('|') + 1);
        const bool lights_mayas_viewport = property.starts_with("TEX_global_") || property == "TEX_brdf_lut";
        if (!lights_mayas_viewport)
            note_undrawn(*link.object, std::format("{} of material '{}'", property, source.name));
    }
}

void MaterialConverter::note_undrawn(const Object& texture, const std::string& place) {
    const std::vector<const Object*> files = file_textures(texture);
    for (const Object* file : files) {
        texture_for(*file); // listed and looked for all the same
        if (!settled_.contains(image_name_of(*file)))
            undrawn_.try_emplace(image_name_of(*file), file == files[0] ? place : "a further layer of " + place);
    }
}

void MaterialConverter::warn_of_undrawn() {
    if (undrawn_.empty())
        return;
    const auto& [file, place] = *undrawn_.begin();
    conversion_.draft.warn(
        "not-read", std::format("not drawn: {}, such as '{}' on {}", counted(undrawn_.size(), "texture"), file, place),
        undrawn_.size());
}

int MaterialConverter::material_for(const Surface& surface) {
    if (surface == Surface{})
        return none;
    if (const auto known = materials_.find(surface); known != materials_.end())
        return known->second;
    DraftMaterial draft{surface.material != nullptr ? read_surface(*surface.material) : Material{}};
    const std::optional<PhysicalMaterial> physical =
        surface.material != nullptr ? PhysicalMaterial::of(*surface.material, from_blender_) : std::nullopt;
    if (physical)
        draft.material.pbr.emplace();
    settled_.clear();
    for (size_t kind = 0; kind < map_kind_count; ++kind) {
        if (const Object* texture = surface.textures.at(kind))
            use_texture(*texture, static_cast<MapKind>(kind), draft);
    }
    if (surface.material != nullptr) {
        if (physical)
            use_physical_maps(*surface.material, *physical, draft);
        else
            use_phong_maps(*surface.material, draft);
        note_undrawn(*surface.material);
    }
    for (const Object* texture : surface.textures) {
        if (texture != nullptr)
            note_undrawn(*texture, std::format("material '{}'", draft.material.name));
    }
    return materials_[surface] = append(conversion_.draft.materials, std::move(draft));
}

} // namespace rigscope::fbx
