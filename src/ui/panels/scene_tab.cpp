#include "base/files.h"
#include "scene/timeline.h"
#include "ui/commands.h"
#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"

namespace rigscope::ui {
namespace {

void draw_targets(const Scene& scene, Controls& controls, const Grip& grip) {
    for (int i = 0; i < std::ssize(scene.targets); ++i) {
        const Target& target = scene.targets[i];
        const EntryForm form(controls, std::format("target.{}", i), std::format("targets.{}", i));
        form.text("name", target.name, share_of_line(1, 2));
        ImGui::SameLine();
        if (icon_button(form.id_of("grip"), icon::move, "Drag it in the viewport",
                        lit_if(grip == Grip{Grip::Kind::Target, i})))
            controls.take_target(i);
        form.remove_button();
        form.vector_row("position", "Position", target.position);
        form_label("Orbit radius");
        form.number("radius", target.circle_radius, 0, 1e9, px(70));
        tooltip("It circles its position at this distance");
        if (target.circle_radius > 0) {
            form_label("Lap time");
            form.number("period", target.period_seconds, 0.01, 1e6, px(70), " s");
        }
        ImGui::Separator();
    }
    if (button("target.add", std::format("{} Add a target", icon::plus), Look::Plain, share_of_line())) {
        controls.run("target", scene.camera.target);
        controls.take_target(static_cast<int>(scene.targets.size()));
    }
}

void draw_terrain(const TerrainSettings& settings, Controls& controls) {
    const EntryForm form(controls, "terrain", "terrain");
    const auto number_row = [&](const char* member, const char* name, auto value, double low, double high,
                                const char* note) {
        form_label(name);
        form.number(member, value, low, high, px(70));
        ImGui::SameLine();
        label(note, color::dim);
    };
    const auto image_row = [&](const char* member, const char* name, const std::filesystem::path& path) {
        form_label(name);
        if (button(form.id_of(member), path.empty() ? "Choose an image…" : shown(path.filename()), Look::Plain,
                   share_of_line(1, 1)))
            controls.run("terrain-image", member);
        if (const EnabledIf enabled(!path.empty()); remove_button(form.id_of(member)))
            form.set(member, "");
    };
    number_row("cells", "Size", settings.cells, 1, most_terrain_cells, "cells a side");
    number_row("cell_size", "Cell size", settings.cell_size, 1e-6, 1e9, "units");
    image_row("heightmap", "Heightmap", settings.heightmap);
    number_row("height", "Height", settings.height, 0, 1e9, "units, for white");
    image_row("base_texture", "Texture", settings.base_texture);
    image_row("detail_texture", "Detail", settings.detail_texture);
    number_row("detail_tiles", "Detail tiles", settings.detail_tiles, 0.01, 1e5, "times a side");
    form_label("Fog");
    if (bool on = settings.fog_distance > 0; checkbox(form.id_of("fog"), "Hides what is far", on))
        form.set("fog_distance", on ? 80 * settings.cell_size : 0);
    if (settings.fog_distance > 0)
        number_row("fog_distance", "Fog range", settings.fog_distance, 0, 1e9, "units");
}

void draw_ground(const Scene& scene, Controls& controls) {
    if (auto kind = static_cast<int>(scene.ground);
        segmented("ground", {"None", "Grid", "Terrain"}, kind, share_of_line()))
        controls.run("ground", std::array{"none", "grid", "terrain"}.at(kind));
    if (scene.ground == GroundKind::Terrain)
        draw_terrain(scene.terrain->settings(), controls);
}

void draw_light(const Scene& scene, Controls& controls) {
    const bool is_studio = scene.environment_file.empty();
    form_label("Lit by");
    if (button("environment", is_studio ? "The studio…" : shown(scene.environment_file.filename()), Look::Plain,
               share_of_line(1, 1)))
        controls.run("environment");
    tooltip("Choose an equirectangular .hdr, or drop one on the window");
    if (const EnabledIf enabled(!is_studio); remove_button("environment"))
        controls.run("studio");
    form_label("Exposure");
    if (float factor = scene.display.exposure;
        slider("exposure", factor, {.low = 0.1F, .high = 4, .rest = 1, .step = 0.05F, .unit = "×"}, color::accent,
               share_of_line()))
        controls.run("exposure", std::clamp(factor, 0.001F, 1000.0F));
}

void draw_camera(const Scene& scene, Controls& controls) {
    const std::array<const char*, 3> modes{"view.orbit", "view.fly", "view.follow"};
    int mode = controls.is_checked(command(modes[2])) ? 2 : controls.is_checked(command(modes[1])) ? 1 : 0;
    form_label("Camera");
    if (segmented("camera", {"Orbit", "Fly", "Follow"}, mode, share_of_line()))
        controls.run(command(modes.at(mode)));
    form_label("Timeline");
    double seconds = timeline_of(scene).duration_seconds;
    if (bounded_field("length", seconds, 0, 1e6, px(70), " s"))
        controls.set("timeline.length", seconds);
    ImGui::SameLine();
    if (bool fits = scene.length_seconds == 0; checkbox("length.fits", "Fit to the clips", fits))
        controls.set("timeline.length", fits ? 0 : std::max(seconds, 1.0));
}

void draw_onion_skins(const Display& display, Controls& controls) {
    const EntryForm form(controls, "display", "display");
    form_label("Show");
    form.checkbox("onion_skins", "Earlier and later poses", display.onion_skins);
    form_label("Each side");
    form.number("onion_count", display.onion_count, 1, 8, px(70));
    form_label("Apart");
    form.number("onion_seconds", display.onion_seconds, 0, 60, px(70), " s");
    tooltip("Rounded to whole frames, and one at least");
}

} // namespace

void draw_scene_tab(const Shown& shown, Controls& controls, const Grip& grip) {
    const Scene& scene = shown.scene();
    draw_missing_files(shown, controls);
    if (section("Instances", scene.instances.size()))
        draw_instance_list(shown, controls, grip);
    if (section("Ground", 0))
        draw_ground(scene, controls);
    if (section("Light", 0))
        draw_light(scene, controls);
    if (section("Camera and time", 0))
        draw_camera(scene, controls);
    if (section("Targets", scene.targets.size()))
        draw_targets(scene, controls, grip);
    if (section("Onion skins", 0))
        draw_onion_skins(scene.display, controls);
}

} // namespace rigscope::ui
