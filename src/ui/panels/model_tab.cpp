#include "base/files.h"
#include "base/text.h"
#include "inspect/material_diff.h"
#include "inspect/measure.h"
#include "scene/lookup.h"
#include "ui/panels/fix_tab.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/form.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

void fact(std::string_view name, std::string_view value) {
    label(name, color::dim);
    ImGui::SameLine(px(76));
    label(value);
}

bool list_section(const char* title, size_t count) {
    return count > 0 && section(title, count);
}

void draw_facts(const Instance& instance) {
    const Model& model = *instance.model;
    const Bounds& bounds = instance.library->body_bounds;
    const glm::vec3 size = bounds.empty() ? glm::vec3(0) : bounds.high - bounds.low;
    fact("File", shown(instance.file.path.filename()));
    fact("Folder", shown(instance.file.path.parent_path()));
    fact("Format", model.source.format + ' ' + model.source.format_version);
    fact("Axes", std::format("{}, {:g} m a unit", axes_text(model.source), model.source.meters_per_unit));
    const ModelSize meters = size_of_model(instance);
    fact("Size", meters_text(meters.height) + " tall");
    fact("", std::format("{} wide, {} deep", meters_text(meters.width), meters_text(meters.depth)));
    fact("In units", std::format("{:.4g} × {:.4g} × {:.4g}", size.x, size.y, size.z));
    for (const FileFact& stated : model.source.facts)
        fact(stated.label, stated.value);
}

void draw_import_options(const Shown& shown, Controls& controls) {
    const Instance& instance = shown.instance();
    const Source& source = instance.model->source;
    constexpr auto with_two_readers =
        std::to_array<std::string_view>({"FBX", "glTF", "COLLADA", "BVH", "IQM", "MD5MESH", "MD5ANIM", "SMD"});
    if (std::ranges::find(with_two_readers, source.format) != with_two_readers.end()) {
        form_label("Reader");
        if (auto chosen = static_cast<int>(instance.file.options.importer);
            segmented("importer", {"Rigscope's", "Assimp's"}, chosen, ImGui::GetContentRegionAvail().x))
            controls.run("importer", chosen == 0 ? "auto" : "assimp");
    }
    if (double rate = source.ticks_per_second; rate > 0) {
        form_label("Tick rate");
        if (number_field("tick_rate", rate, px(80)))
            controls.run("ticks-per-second", std::max(rate, 0.0));
        tooltip("How many of the file's key units make a second. Type 0 for the file's own rate, or the inferred one.");
        ImGui::SameLine();
        label("a second", color::dim);
    }
}

void draw_variants(const Instance& instance, Controls& controls) {
    const std::vector<std::string>& variants = instance.model->variants;
    if (variants.empty())
        return;
    form_label("Variant");
    const auto title_of = [&](int i) { return i == 0 ? "Its own materials" : variants[i - 1]; };
    if (int chosen = variant_of(instance) + 1;
        combo("variant", static_cast<int>(variants.size()) + 1, title_of, chosen, share_of_line()))
        controls.run_with_optional("variant", chosen == 0 ? "" : variants[chosen - 1]);
}

void draw_detail_levels(const Instance& instance, Controls& controls) {
    const int count = detail_level_count(instance.model->bones);
    if (count == 1)
        return;
    form_label("Detail");
    const auto title_of = [&](int i) {
        return std::format("LOD {}{}", i, i == 0 ? ", the finest" : i == count - 1 ? ", the coarsest" : "");
    };
    if (int chosen = std::min(instance.setup.detail_level, count - 1);
        combo("lod", count, title_of, chosen, share_of_line()))
        controls.run("lod", chosen);
}

/// `line_of` gives a row's text and note. It returns the one that was clicked, or `none`.
template <typename LineOf>
int draw_rows(const char* id, int first, int end, const LineOf& line_of) {
    int clicked = none;
    ImGuiListClipper clipper;
    clipper.Begin(end - first);
    while (clipper.Step()) {
        for (int i = first + clipper.DisplayStart; i < first + clipper.DisplayEnd; ++i) {
            const std::pair<std::string, std::string> line = line_of(i);
            if (row(std::format("{}.{}", id, i), line.first, false, line.second))
                clicked = i;
        }
    }
    return clicked;
}

/// Rows that select a bone when clicked.
template <typename LineOf, typename BoneOf>
void draw_rows(Controls& controls, const char* id, size_t count, const LineOf& line_of, const BoneOf& bone_of) {
    if (const int clicked = draw_rows(id, 0, static_cast<int>(count), line_of);
        clicked != none && bone_of(clicked) != none)
        controls.select(bone_of(clicked));
}

void draw_findings(Controls& controls, std::span<const Finding> findings, std::span<const Suggestion> suggestions) {
    constexpr size_t most_shown = 200;
    for (size_t i = 0; i < std::min(findings.size(), most_shown); ++i) {
        const Finding& finding = findings[i];
        label(finding.severity == Severity::Note ? icon::info : icon::warning,
              std::array{color::dim, color::edited, color::error}.at(static_cast<size_t>(finding.severity)));
        ImGui::SameLine();
        paragraph(finding.message);
        probe::mark("finding." + finding.code);
        tooltip(std::format("{} [{}]", rule_for(finding.code).remedy, finding.code));
        if (finding.bone != none && ImGui::IsItemHovered())
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (finding.bone != none && ImGui::IsItemClicked())
            controls.go_to(finding);
        // Missing textures have one button, above.
        if (const auto offer = std::ranges::find(suggestions, i, &Suggestion::place);
            offer != suggestions.end() && finding.code != "texture-missing") {
            ImGui::SetCursorPosX(px(22));
            remedy_button(*offer, controls);
        }
    }
    if (findings.size() > most_shown)
        paragraph("`rigscope check` lists the rest.", color::dim);
}

void draw_textures(Controls& controls, const Model& model, int& viewed) {
    const auto line_of = [&](int i) {
        const Texture& texture = model.textures[i];
        const std::string name = texture_file_name(texture);
        if (!texture.found())
            return std::pair(std::format("{} {}", icon::warning, name),
                             std::string(texture.path.empty() ? "missing" : "unreadable"));
        return std::pair(std::format("{} {}", icon::image, name),
                         std::format("{}×{}", texture.levels[0].width, texture.levels[0].height));
    };
    const int clicked = draw_rows("texture", 0, static_cast<int>(model.textures.size()), line_of);
    if (clicked != none && model.textures[clicked].found())
        viewed = clicked;
    else if (clicked != none && model.textures[clicked].bone != none)
        controls.select(model.textures[clicked].bone);
}

void draw_materials(const Shown& shown, Controls& controls, Dialogs& dialogs) {
    const Model& model = *shown.instance().model;
    const std::vector<std::string> names = material_names(model);
    const auto count = static_cast<int>(names.size());
    const int open = dialogs.material < count ? dialogs.material : none;
    const auto line_of = [&](int i) {
        constexpr std::array<const char*, 3> modes{"", "cut out", "blended"};
        return std::pair(std::format("{}  {}", i == open ? icon::expanded : icon::collapsed, names[i]),
                         std::string(modes.at(static_cast<size_t>(model.materials[i].alpha_mode))));
    };
    int clicked = draw_rows("material", 0, open + 1, line_of);
    if (open != none)
        draw_material_card(shown, controls, open, dialogs.texture);
    clicked = std::max(clicked, draw_rows("material", open + 1, count, line_of));
    if (clicked != none)
        dialogs.material = clicked == open ? none : clicked;
}

} // namespace

void draw_model_tab(const Shown& shown, Controls& controls, Findings& checker,
                    std::span<const Difference> reload_report, Dialogs& dialogs) {
    const Model& model = *shown.instance().model;
    ImGui::Spacing();
    draw_facts(shown.instance());
    draw_import_options(shown, controls);
    draw_variants(shown.instance(), controls);
    draw_detail_levels(shown.instance(), controls);
    if (std::ranges::any_of(model.meshes, [](const Mesh& mesh) { return !mesh.skin.joints.empty(); })) {
        form_label("Show");
        if (bool on = shown.instance().setup.shows_bind_pose; checkbox("bind_pose", "The bind pose", on))
            controls.set("bind_pose", on);
        tooltip("The pose in which the skin was bound, in place of the rest pose and the clips");
    }
    if (!std::ranges::all_of(model.textures, &Texture::found) &&
        button("textures.locate", std::format("{}  Locate missing textures…", icon::folder_open), Look::Lit,
               ImGui::GetContentRegionAvail().x))
        controls.run("texture-dir");

    if (const auto findings = checker.of(shown.instance()); list_section("Findings", findings.size()))
        draw_findings(controls, findings, checker.suggestions());
    if (list_section("Changed by the last reload", reload_report.size()))
        draw_rows(
            controls, "change", reload_report.size(),
            [&](int i) { return std::pair(reload_report[i].message, std::string()); },
            [&](int i) { return bone_with_key(model.bones, reload_report[i].bone); });
    if (list_section("Textures", model.textures.size()))
        draw_textures(controls, model, dialogs.texture);
    if (list_section("Materials", model.materials.size()))
        draw_materials(shown, controls, dialogs);
    if (list_section("Meshes", model.placements.size())) {
        const auto line_of = [&](int i) {
            const Mesh& mesh = model.meshes[model.placements[i].mesh];
            return std::pair(std::format("{} {}", icon::mesh, mesh.name), counted(mesh.triangle_count(), "triangle"));
        };
        draw_rows(controls, "mesh", model.placements.size(), line_of, [&](int i) { return model.placements[i].bone; });
    }
}

} // namespace rigscope::ui
