#include "inspect/material_diff.h"
#include "inspect/material_facts.h"
#include "scene/lookup.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

constexpr float material_column = 150;

void draw_material_fact(const MaterialFact& fact) {
    label(fact.label, color::dim);
    ImGui::SameLine(px(material_column));
    if (fact.color) {
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
        const glm::vec2 size(px(22), ImGui::GetTextLineHeight());
        const Color srgb(glm::round(glm::min(linear_to_srgb(*fact.color), 1.0F) * 255.0F), 255);
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), packed(srgb), px(3));
        ImGui::GetWindowDrawList()->AddRect(im(corner), im(corner + size), color::faint, px(3));
        ImGui::Dummy(im(size));
        ImGui::SameLine();
    }
    label(fact.value);
}

} // namespace

void draw_material_card(const Shown& shown, Controls& controls, int material, int& viewed_texture) {
    const Model& model = *shown.instance().model;
    const std::string key = key_of_index(material_names(model), material);
    ImGui::Indent(px(14));
    for (const MapKind kind : all_map_kinds) {
        const int texture = model.materials[material].map(kind).texture;
        if (texture == none)
            continue;
        const std::string_view word = map_words.at(static_cast<size_t>(kind));
        if (bool on = std::ranges::count(shown.scene().display.hidden_maps, HiddenMap{key, kind}) == 0;
            checkbox(std::format("map.{}", word), title_of_map(kind).c_str(), on))
            controls.run("map", key, word, on);
        tooltip("Whether the view draws this map. Exports keep it.");
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), px(material_column)));
        const float room = ImGui::GetContentRegionAvail().x;
        const std::string name = cut_in_the_middle(texture_file_name(model.textures[texture]), room - px(28));
        if (button(std::format("map.{}.view", word), std::format("{} {}", icon::image, name), Look::Link, room))
            viewed_texture = texture;
    }
    for (const MaterialFact& fact : facts_of_material(model.materials[material]))
        draw_material_fact(fact);
    ImGui::Unindent(px(14));
    ImGui::Spacing();
}

} // namespace rigscope::ui
