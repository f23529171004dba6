#include "import/fbx/physical.h"

#include "base/text.h"
#include "import/parsing.h"

#include <algorithm>
#include <cmath>

namespace rigscope::fbx {
namespace {

constexpr std::array<std::pair<ShaderInput, MapKind>, 16> drawn_inputs{
    {{ShaderInput::BaseColor, MapKind::Diffuse},
     {ShaderInput::Opacity, MapKind::Opacity},
     {ShaderInput::Normal, MapKind::Normal},
     {ShaderInput::Metal, MapKind::Metal},
     {ShaderInput::Roughness, MapKind::Roughness},
     {ShaderInput::EmissionColor, MapKind::Emissive},
     {ShaderInput::EmissionWeight, MapKind::Emissive},
     {ShaderInput::Occlusion, MapKind::Occlusion},
     {ShaderInput::Transmission, MapKind::Transmission},
     {ShaderInput::SpecularColor, MapKind::Specular},
     {ShaderInput::SpecularWeight, MapKind::SpecularWeight},
     {ShaderInput::Coat, MapKind::Clearcoat},
     {ShaderInput::SheenColor, MapKind::SheenColor},
     {ShaderInput::CoatNormal, MapKind::ClearcoatNormal},
     {ShaderInput::CoatRoughness, MapKind::ClearcoatRoughness},
     {ShaderInput::SheenRoughness, MapKind::SheenRoughness}}};

} // namespace

bool has_principled_materials(const Tree& tree) {
    constexpr std::string_view mark = "Blender (stable FBX IO) - ";
    const Record& header = tree.root["FBXHeaderExtension"];
    std::string_view creator = header["Creator"] ? header["Creator"].text() : tree.root["Creator"].text();
    if (!creator.starts_with(mark))
        return false;
    creator.remove_prefix(mark.size());
    const size_t after_minor = creator.find_first_not_of("0123456789", creator.find('.') + 1);
    return parse_number(creator.substr(0, after_minor)).value_or(0) > 2.795;
}

std::optional<PhysicalMaterial> PhysicalMaterial::of(const Object& material, bool from_blender) {
    for (const Shader& shader : plug_in_shaders()) {
        if (std::ranges::none_of(shader.marks,
                                 [&](auto mark) { return material.properties.name_ending(mark).empty(); }))
            return PhysicalMaterial(material, shader);
    }
    if (const PhysicalMaterial principled(material, blender_shader());
        from_blender && !principled.is_phong_passed_through())
        return principled;
    return std::nullopt;
}

/// Blender imports Phong's reflection factor as metal, and exports it again. What gives that away is the specular
/// level that came with it, at its top or mapped, which someone who made a metal has no use for.
bool PhysicalMaterial::is_phong_passed_through() const {
    return number(ShaderInput::Metal, 0) > 0 && !is_mapped(ShaderInput::Metal) &&
           (number(ShaderInput::SpecularWeight, 0) >= 0.5F || is_mapped(ShaderInput::SpecularWeight));
}

std::span<const Value> PhysicalMaterial::property(std::string_view name) const {
    const Properties& properties = material_->properties;
    const std::string_view whole = shader_->kind == Shader::Kind::Blender ? name : properties.name_ending(name);
    return name.empty() || whole.empty() ? std::span<const Value>() : properties.values(whole);
}

bool PhysicalMaterial::is_on(std::string_view name, bool missing) const {
    const std::span<const Value> found = property(name);
    return name.empty() || (found.empty() ? missing : number_of(found[0]) != 0);
}

std::span<const Value> PhysicalMaterial::values(ShaderInput input) const {
    const auto row = std::ranges::find(shader_->rows, input, &ShaderRow::input);
    return row != shader_->rows.end() && is_on(row->row_switch, false) ? property(row->value)
                                                                       : std::span<const Value>();
}

float PhysicalMaterial::number(ShaderInput input, float missing) const {
    return vector(input, missing).x;
}

glm::vec3 PhysicalMaterial::vector(ShaderInput input, float missing) const {
    const std::span<const Value> found = values(input);
    glm::vec3 result(missing);
    for (int i = 0; i < 3 && !found.empty(); ++i)
        result[i] = static_cast<float>(number_of(found[std::min<size_t>(i, found.size() - 1)]));
    return result;
}

std::vector<PhysicalMaterial::Map> PhysicalMaterial::maps() const {
    std::vector<Map> found;
    for (const auto& [input, kind] : drawn_inputs) {
        if (input == ShaderInput::CoatRoughness && number(ShaderInput::CoatIsGlossiness, 0) == 1)
            continue;
        const bool has_weight = input != ShaderInput::SheenColor || number(ShaderInput::SheenWeight, 1) > 0;
        for (const ShaderRow& row : shader_->rows) {
            for (const Link& link : material_->children) {
                if (row.input == input && !row.map.empty() &&
                    equal_ignoring_case(link.property.substr(link.property.rfind('|') + 1), row.map))
                    found.push_back({input, kind, link.object,
                                     has_weight && is_on(row.row_switch, false) && is_on(row.map_switch, false) &&
                                         is_on(std::string(row.map) + "_on", true)});
            }
        }
    }
    return found;
}

bool PhysicalMaterial::is_mapped(ShaderInput input) const {
    return std::ranges::any_of(maps(), [&](const Map& map) { return map.input == input && map.is_on; });
}

Pbr PhysicalMaterial::numbers() const {
    using enum ShaderInput;
    constexpr float nits_of_white = 1000;
    const auto roughness = [&](ShaderInput input, ShaderInput inverted, float missing) {
        return number(inverted, 0) == 1 ? 1 - number(input, 1 - missing) : number(input, missing);
    };
    const float emission = is_mapped(EmissionWeight) ? 1 : number(EmissionWeight, 1);
    Pbr pbr{.metal = number(Metal, 0),
            .roughness = roughness(Roughness, IsGlossiness, 0.5F),
            .has_glossiness_map = number(IsGlossiness, 0) == 1,
            .normal_scale = number(Normal, 1),
            .occlusion_strength = number(Occlusion, 1),
            .emissive_strength = emission * number(EmissionNits, nits_of_white) / nits_of_white,
            .ior = std::max(number(Ior, Pbr{}.ior), 1.0F),
            .specular_weight = number(SpecularWeight, 1),
            .specular_color = vector(SpecularColor, 1),
            .clearcoat = number(Coat, 0),
            .clearcoat_roughness = roughness(CoatRoughness, CoatIsGlossiness, 0),
            .clearcoat_normal_scale = number(CoatNormal, 1),
            .sheen_color = vector(SheenColor, 0) * number(SheenWeight, 1),
            .sheen_roughness = number(SheenRoughness, 0),
            .transmission = number(Transmission, 0)};
    if (shader_->kind == Shader::Kind::SpecularGlossiness)
        pbr.workflow = Pbr::Workflow::SpecularGlossiness;
    if (number(Unlit, 0) != 0)
        pbr.workflow = Pbr::Workflow::Unlit;
    if (shader_->kind == Shader::Kind::Blender) {
        // It writes (10 - 10 * roughness)², and half of a specular level whose middle is glTF's 1.
        pbr.roughness = 1 - std::sqrt(std::max(number(Roughness, 25), 0.0F)) / 10;
        const float specular = 4 * number(SpecularWeight, 0.25F);
        pbr.specular_weight = std::min(specular, 1.0F);
        pbr.specular_color = glm::vec3(std::max(specular, 1.0F));
    }
    return pbr;
}

void PhysicalMaterial::apply_alpha(DraftMaterial& draft) const {
    Material& material = draft.material;
    const glm::vec3 opacity = vector(ShaderInput::Opacity, 1);
    material.opacity = (opacity.r + opacity.g + opacity.b) / 3;
    const float mode = number(ShaderInput::AlphaMode, 0);
    if (mode == 0)
        return;
    draft.alpha_mode_stated = true;
    material.alpha_mode = mode == 2 ? AlphaMode::CutOut : mode == 3 ? AlphaMode::Blend : AlphaMode::Opaque;
    material.alpha_cutoff = number(ShaderInput::AlphaCutoff, material.alpha_cutoff);
    if (material.map(MapKind::Opacity).texture == material.map(MapKind::Diffuse).texture)
        material.map(MapKind::Opacity) = {};
    material.opacity_map_is_grey = material.has_map(MapKind::Opacity);
}

void PhysicalMaterial::apply(DraftMaterial& draft) const {
    using enum ShaderInput;
    Material& material = draft.material;
    Pbr& pbr = material.pbr.emplace(numbers());
    pbr.has_glossiness_map &= material.has_map(MapKind::Roughness);
    if (!material.has_map(MapKind::Normal))
        pbr.normal_scale = 1;
    material.diffuse = vector(BaseColor, 0.8F) * number(BaseWeight, 1);
    material.ambient = glm::vec3(0);
    material.emissive = vector(EmissionColor, 0);
    if (!material.has_map(MapKind::Emissive) && pbr.emissive_strength < 1)
        material.emissive *= std::exchange(pbr.emissive_strength, 1.0F);
    material.single_sided = number(DoubleSided, 1) == 0;
    apply_alpha(draft);

    // FBX does not say which channel a link takes. One image for both is packed as glTF's, or is grey.
    if (material.has_map(MapKind::Metal) &&
        material.map(MapKind::Metal).texture == material.map(MapKind::Roughness).texture) {
        material.map(MapKind::Roughness).channel = ColorChannel::Green;
        material.map(MapKind::Metal).channel = ColorChannel::Blue;
    }
    const glm::vec2 scale(vector(UvScale, 1));
    const glm::vec2 offset(vector(UvOffset, 0));
    const glm::mat3 tiling(scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1);
    for_each_map(material, [&](TextureUse& map) { map.uv_transform = map.uv_transform * tiling; });
}

} // namespace rigscope::fbx
