#include "inspect/material_facts.h"

#include "base/text.h"
#include "inspect/material_diff.h"
#include "inspect/texture_view.h"
#include "scene/hidden_maps.h"

namespace rigscope {
namespace {

std::string capitalized(std::string text) {
    text[0] += 'A' - 'a';
    return text;
}

MaterialFact color_fact(std::string label, const glm::vec3& color) {
    const glm::vec3 srgb = linear_to_srgb(color);
    return {std::move(label), std::format("{:.2f} {:.2f} {:.2f}", srgb.r, srgb.g, srgb.b), color};
}

MaterialFact number_fact(std::string label, float number) {
    return {std::move(label), std::format("{:.4g}", number)};
}

void add_physical_facts(const Pbr& pbr, std::vector<MaterialFact>& facts) {
    const Pbr usual;
    for (const auto& [member, label] : pbr_labels) {
        const bool is_main = member == &Pbr::metal || member == &Pbr::roughness;
        const bool is_meaningless = member == &Pbr::metal && pbr.workflow == Pbr::Workflow::SpecularGlossiness;
        if ((is_main || pbr.*member != usual.*member) && !is_meaningless)
            facts.push_back(number_fact(capitalized(label), pbr.*member));
    }
    if (pbr.specular_color != usual.specular_color)
        facts.push_back(color_fact("Specular colour", pbr.specular_color));
    if (pbr.sheen_color != usual.sheen_color)
        facts.push_back(color_fact("Sheen colour", pbr.sheen_color));
}

} // namespace

std::vector<MaterialFact> facts_of_material(const Material& material) {
    constexpr std::array workflows{"Metal and roughness", "Specular and glossiness", "Unlit"};
    std::vector<MaterialFact> facts{
        {"Shading", material.pbr ? workflows.at(static_cast<size_t>(material.pbr->workflow)) : "Blinn-Phong"},
        color_fact("Colour", material.diffuse)};
    if (!material.pbr)
        facts.insert(facts.end(),
                     {color_fact("Specular colour", material.specular), number_fact("Shininess", material.shininess)});
    else if (material.pbr->workflow != Pbr::Workflow::Unlit)
        add_physical_facts(*material.pbr, facts);
    if (material.emissive != glm::vec3(0))
        facts.push_back(color_fact("Emission", material.emissive));
    if (material.alpha_mode != AlphaMode::Opaque)
        facts.push_back(number_fact("Opacity", material.opacity));
    if (material.alpha_mode == AlphaMode::CutOut)
        facts.push_back(number_fact("Cut out below", material.alpha_cutoff));
    facts.push_back({"Sides", material.single_sided ? "Front only" : "Both"});
    return facts;
}

std::string title_of_map(MapKind kind) {
    return capitalized(map_labels.at(static_cast<size_t>(kind))) + " map";
}

std::string describe_slots(const Model& model, int texture) {
    const std::vector<std::string> names = material_names(model);
    std::map<MapKind, std::vector<std::string_view>> users;
    for (const auto& [material, kind] : slots_of_texture(model, texture))
        users[kind].push_back(names[material]);
    std::string text;
    for (const auto& [kind, materials] : users)
        text += std::format("{}{} of {}.", text.empty() ? "" : " ", title_of_map(kind), join(materials, ", "));
    return text.empty() ? "No map that is drawn uses it." : text;
}

} // namespace rigscope
