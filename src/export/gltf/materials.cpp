#include "export/gltf/materials.h"

#include <algorithm>
#include <format>

namespace rigscope::gltf {
namespace {

constexpr ChannelSource unread{.matters = false};

/// How a map repeats within an image that has the transform `shared`. Nothing unless it does so a whole number of
/// times, since only then is each tile of that image the same.
std::optional<std::array<float, 6>> tiling_within(const glm::mat3& shared, const TextureUse& use) {
    const glm::mat3 relative = use.uv_transform * glm::inverse(shared);
    const glm::vec4 linear(relative[0].x, relative[0].y, relative[1].x, relative[1].y);
    const glm::vec4 whole = glm::round(linear);
    if (use.wrap_u != Wrap::Repeat || use.wrap_v != Wrap::Repeat || !is_finite(glm::mat4(relative)) ||
        glm::distance(linear, whole) > 1e-4F)
        return std::nullopt;
    return std::array{whole.x, whole.y, whole.z, whole.w, relative[2].x, relative[2].y};
}

/// Draws two maps that are tiled differently into one image, if that can be done, and gives its transform.
std::optional<glm::mat3> tile_together(const TextureUse& first, const TextureUse& second, size_t seconds_channel,
                                       ImageRecipe& recipe) {
    for (const glm::mat3& shared : {first.uv_transform, second.uv_transform, glm::mat3(1)}) {
        const auto firsts = tiling_within(shared, first);
        const auto seconds = tiling_within(shared, second);
        if (!firsts || !seconds)
            continue;
        for (size_t channel = 0; channel < recipe.size(); ++channel)
            recipe.at(channel).tiling = channel == seconds_channel ? *seconds : *firsts;
        return shared;
    }
    return std::nullopt;
}

/// One material as JSON. Members that have glTF's default are left out, and so are extensions with no others.
class MaterialJson {
public:
    MaterialJson(Document& document, TextureWriter& textures, const Model& model, const Material& material,
                 const Mesh& mesh)
        : document_(document), textures_(textures), model_(model), material_(material), mesh_(mesh),
          pbr_(pbr_of(material)) {}

    Json write() && {
        json_["name"] = material_.name;
        add_surface();
        add_lighting();
        add_layers();
        if (material_.alpha_mode != AlphaMode::Opaque)
            json_["alphaMode"] = material_.alpha_mode == AlphaMode::Blend ? "BLEND" : "MASK";
        if (material_.alpha_mode == AlphaMode::CutOut)
            json_["alphaCutoff"] = std::max(material_.alpha_cutoff, 0.0F);
        if (!material_.single_sided)
            json_["doubleSided"] = true;
        add_undrawn();
        return std::move(json_);
    }

private:
    /// `place` is a JSON pointer, in which "@" stands for the start of a Khronos extension's name.
    void put(std::string place, Json value) {
        if (place.starts_with('@'))
            place.replace(0, 1, "/extensions/KHR_materials_");
        if (!value.is_null())
            json_[Json::json_pointer(place)] = std::move(value);
    }
    static Json unless(float usual, float value) { return value == usual ? Json() : Json(value); }
    template <glm::length_t N>
    static Json unless(float usual, const glm::vec<N, float>& value) {
        return value == glm::vec<N, float>(usual) ? Json() : numbers_of(value);
    }

    const Texture* texture_of(MapKind kind) const {
        return material_.has_map(kind) ? &model_.textures[material_.map(kind).texture] : nullptr;
    }
    ChannelSource number_of(MapKind kind) const { return {texture_of(kind), material_.map(kind).channel}; }
    ImageRecipe color_of(MapKind kind) const {
        return material_.has_map(kind) ? whole_image(*texture_of(kind)) : ImageRecipe{};
    }

    /// The texture info of one image that holds two maps; null if the material has neither.
    Json shared_map(ImageRecipe recipe, MapKind first, MapKind second) {
        TextureUse use = material_.map(material_.has_map(first) ? first : second);
        if (use.texture == none)
            return {};
        const size_t uv_set = uv_set_of(mesh_, use.uv_set);
        const TextureUse& other = material_.map(second);
        const bool shares_uvs = uv_set_of(mesh_, other.uv_set) == uv_set;
        if (other.texture == none || (shares_uvs && other.uv_transform == use.uv_transform &&
                                      other.wrap_u == use.wrap_u && other.wrap_v == use.wrap_v))
            return textures_.info_for(recipe, use, uv_set);
        const auto channel = static_cast<size_t>(second == MapKind::Metal ? ColorChannel::Blue : ColorChannel::Alpha);
        if (const auto shared = shares_uvs ? tile_together(use, other, channel, recipe) : std::nullopt)
            use.uv_transform = *shared;
        else
            document_.warn(std::format("material '{}': '{}' shares an image with '{}', and gets its UVs and tiling",
                                       material_.name, texture_of(second)->name, texture_of(first)->name));
        return textures_.info_for(recipe, use, uv_set);
    }
    Json color_map(MapKind kind) { return shared_map(color_of(kind), kind, kind); }
    Json number_map(MapKind kind, ColorChannel channel) {
        ImageRecipe recipe{unread, unread, unread, unread};
        recipe.at(static_cast<size_t>(channel)) = number_of(kind);
        return shared_map(recipe, kind, kind);
    }
    static Json scaled(Json info, const char* member, float scale) {
        if (!info.is_null() && scale != 1)
            info[member] = scale;
        return info;
    }

    /// The factor and the map for roughness, or else for glossiness. A map of the other takes its factor along.
    std::pair<float, ChannelSource> microsurface(bool as_glossiness) const {
        ChannelSource source = number_of(MapKind::Roughness);
        const float factor = as_glossiness ? 1 - pbr_.roughness : pbr_.roughness;
        source.matters = source.texture != nullptr || factor != 0;
        if (source.texture == nullptr || pbr_.has_glossiness_map == as_glossiness)
            return {factor, source};
        source.offset = 1;
        source.scale = factor - 1;
        return {1, source};
    }

    void add_surface() {
        ImageRecipe color = color_of(MapKind::Diffuse);
        if (material_.has_map(MapKind::Opacity))
            color[3] = {texture_of(MapKind::Opacity),
                        material_.opacity_map_is_grey ? ColorChannel::Green : ColorChannel::Alpha};
        const Json base_factor = unless(1, glm::vec4(material_.diffuse, material_.opacity));
        const Json base_map = shared_map(color, MapKind::Diffuse, MapKind::Opacity);
        put("/pbrMetallicRoughness/baseColorFactor", base_factor);
        put("/pbrMetallicRoughness/baseColorTexture", base_map);
        if (pbr_.workflow == Pbr::Workflow::SpecularGlossiness) {
            add_specular_glossiness();
            put("@pbrSpecularGlossiness/diffuseFactor", base_factor);
            put("@pbrSpecularGlossiness/diffuseTexture", base_map);
        } else {
            add_metal_roughness();
            add_specular();
        }
        if (pbr_.workflow == Pbr::Workflow::Unlit)
            put("@unlit", Json::object());
    }

    void add_metal_roughness() {
        const auto [roughness, roughness_map] = microsurface(false);
        ChannelSource metal_map = number_of(MapKind::Metal);
        metal_map.matters = metal_map.texture != nullptr || pbr_.metal != 0;
        put("/pbrMetallicRoughness/metallicFactor", unless(1, pbr_.metal));
        put("/pbrMetallicRoughness/roughnessFactor", unless(1, roughness));
        put("/pbrMetallicRoughness/metallicRoughnessTexture",
            shared_map({unread, roughness_map, metal_map, unread}, MapKind::Roughness, MapKind::Metal));
    }

    void add_specular_glossiness() {
        const auto [glossiness, glossiness_map] = microsurface(true);
        ImageRecipe recipe = color_of(MapKind::Specular);
        recipe[3] = glossiness_map;
        put("@pbrSpecularGlossiness/specularFactor", numbers_of(glm::min(pbr_.specular_color, 1.0F)));
        put("@pbrSpecularGlossiness/glossinessFactor", glossiness);
        put("@pbrSpecularGlossiness/specularGlossinessTexture",
            shared_map(recipe, MapKind::Specular, MapKind::Roughness));
        // For readers without the extension.
        put("/pbrMetallicRoughness/metallicFactor", 0);
        put("/pbrMetallicRoughness/roughnessFactor", material_.has_map(MapKind::Roughness) ? 0.5F : pbr_.roughness);
    }

    void add_specular() {
        put("@ior/ior", unless(Pbr{}.ior, pbr_.ior));
        put("@specular/specularFactor", unless(1, pbr_.specular_weight));
        put("@specular/specularTexture", number_map(MapKind::SpecularWeight, ColorChannel::Alpha));
        put("@specular/specularColorFactor", unless(1, pbr_.specular_color));
        // Phong's map is the highlight's whole brightness. As glTF's it would dim a reflectance of 4% to nothing.
        if (material_.pbr)
            put("@specular/specularColorTexture", color_map(MapKind::Specular));
        else if (material_.has_map(MapKind::Specular))
            document_.warn("specular maps were left out, since glTF has no Phong materials");
    }

    void add_lighting() {
        put("/normalTexture", scaled(color_map(MapKind::Normal), "scale", pbr_.normal_scale));
        put("/occlusionTexture",
            scaled(number_map(MapKind::Occlusion, ColorChannel::Red), "strength", pbr_.occlusion_strength));
        put("/emissiveFactor", unless(0, material_.emissive));
        put("/emissiveTexture", color_map(MapKind::Emissive));
        put("@emissive_strength/emissiveStrength", unless(1, pbr_.emissive_strength));
    }

    void add_layers() {
        put("@clearcoat/clearcoatFactor", unless(0, pbr_.clearcoat));
        put("@clearcoat/clearcoatTexture", number_map(MapKind::Clearcoat, ColorChannel::Red));
        put("@clearcoat/clearcoatRoughnessFactor", unless(0, pbr_.clearcoat_roughness));
        put("@clearcoat/clearcoatRoughnessTexture", number_map(MapKind::ClearcoatRoughness, ColorChannel::Green));
        put("@clearcoat/clearcoatNormalTexture",
            scaled(color_map(MapKind::ClearcoatNormal), "scale", pbr_.clearcoat_normal_scale));
        put("@sheen/sheenColorFactor", unless(0, pbr_.sheen_color));
        put("@sheen/sheenColorTexture", color_map(MapKind::SheenColor));
        put("@sheen/sheenRoughnessFactor", unless(0, pbr_.sheen_roughness));
        put("@sheen/sheenRoughnessTexture", number_map(MapKind::SheenRoughness, ColorChannel::Alpha));
        put("@transmission/transmissionFactor", unless(0, pbr_.transmission));
        put("@transmission/transmissionTexture", number_map(MapKind::Transmission, ColorChannel::Red));
    }

    void add_undrawn() {
        Json undrawn = Json::parse(material_.undrawn.json, nullptr, false);
        if (!undrawn.is_object())
            return;
        for (const auto& [place, use] : material_.undrawn.maps) {
            const Json::json_pointer pointer(place);
            if (pointer.empty() || !undrawn.contains(pointer) || !undrawn[pointer].is_object())
                continue;
            if (use.texture != none) {
                Json& info = undrawn[pointer];
                info.erase("texCoord");
                info.erase("extensions");
                info.update(
                    textures_.info_for(whole_image(model_.textures[use.texture]), use, uv_set_of(mesh_, use.uv_set)));
            } else if (Json& owner = undrawn[pointer.parent_pointer()]; owner.is_object()) {
                owner.erase(pointer.back());
            }
        }
        // It points into a list of the file that it came from.
        if (undrawn.contains(Json::json_pointer("/extensions/KHR_xmp_json_ld"))) {
            undrawn["extensions"].erase("KHR_xmp_json_ld");
            document_.warn("the materials' XMP metadata was left out");
        }
        json_.update(undrawn, true);
    }

    Document& document_;
    TextureWriter& textures_;
    const Model& model_;
    const Material& material_;
    const Mesh& mesh_;
    Pbr pbr_;
    Json json_;
};

} // namespace

int MaterialWriter::index_for(const Model& model, const Material& material, const Mesh& mesh) {
    std::vector<size_t> uv_sets;
    for_each_map(material, [&](const TextureUse& use) { uv_sets.push_back(uv_set_of(mesh, use.uv_set)); });
    const auto [entry, added] = materials_.try_emplace({&material, std::move(uv_sets)});
    if (added)
        entry->second = document_.add("materials", MaterialJson(document_, textures_, model, material, mesh).write());
    return entry->second;
}

} // namespace rigscope::gltf
