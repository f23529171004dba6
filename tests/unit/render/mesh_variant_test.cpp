#include "render/mesh_variant.h"

#include "base/files.h"
#include "os/child_process.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/system.h"

#include <random>

namespace rigscope {
namespace {

const MeshVariant::Map& map_in(const MaterialLayout& layout, MapKind kind) {
    return layout.variant.maps.at(static_cast<size_t>(kind));
}

/// As glTF has them: each a texture and a UV set of its own, but for metal and roughness.
Material with_every_map() {
    Material material{.pbr = Pbr{.clearcoat = 1, .sheen_color = glm::vec3(1), .transmission = 1}};
    for (const MapKind kind : all_map_kinds) {
        if (kind != MapKind::Opacity && kind != MapKind::Detail)
            material.map(kind) = {.texture = static_cast<int>(kind),
                                  .uv_set = std::to_string(static_cast<int>(kind) % 8)};
    }
    material.map(MapKind::Metal) = material.map(MapKind::Roughness);
    material.map(MapKind::Metal).channel = ColorChannel::Blue;
    return material;
}

Mesh with_uv_sets(int count) {
    Mesh mesh;
    for (int set = count - 1; set >= 0; --set)
        mesh.uv_sets.push_back({std::to_string(set)});
    return mesh;
}

TEST(MaterialLayout, HasRoomForEveryMapOfGltf) {
    const Material material = with_every_map();
    const Mesh mesh = with_uv_sets(20);
    const MaterialLayout layout = layout_of(material, mesh, {});
    EXPECT_EQ(layout.unit_count, most_maps);
    for (const MapKind kind : all_map_kinds) {
        if (!material.has_map(kind))
            continue;
        EXPECT_EQ(layout.units.at(map_in(layout, kind).unit).use->texture, material.map(kind).texture);
        EXPECT_EQ(mesh.uv_sets[layout.uv_sets.at(map_in(layout, kind).uv)].name, material.map(kind).uv_set);
    }
}

TEST(MaterialLayout, AsksNothingOfAPlainPhongMaterial) {
    EXPECT_EQ(layout_of({}, {}, {}).variant, MeshVariant{});
}

/// What glslang has against one program; empty if it is valid.
std::string complaints_about(const ShaderText& text) {
    const TempFolder folder;
    const auto glslang =
        os::ChildProcess::start({"glslangValidator", "-l", folder.write("a.vert", text.vertex).string(),
                                 folder.write("a.frag", text.fragment).string()})
            .value();
    const std::string output = glslang->read_to_end();
    return glslang->wait().code == 0 ? "" : output;
}

/// Variants differ only in constants, so each holds all of the text. These give every constant each of its values.
TEST(Shaders, AreValidInEveryMeshVariant) {
    if (is_windows)
        GTEST_SKIP();
    std::mt19937 random(1);
    for (int number = 0; number < 24; ++number) {
        const Material material = number % 3 == 0 ? Material{} : with_every_map();
        MeshVariant variant = layout_of(material, with_uv_sets(number % 2 * 8), {}).variant;
        variant.shading = static_cast<Shading>(number % (static_cast<int>(Shading::Influences) + 1));
        variant.model = static_cast<ShadingModel>(number % 4);
        for (bool* on : {&variant.glossiness, &variant.deforms, &variant.discards, &variant.blended, &variant.wire,
                         &variant.terrain})
            *on = random() % 2 == 0;
        variant.shadow = number >= 22;
        EXPECT_EQ(complaints_about(text_of(variant, 1024)), "") << number;
    }
}

TEST(Shaders, AreValidInTheOtherPrograms) {
    if (is_windows)
        GTEST_SKIP();
    const auto source = [](const std::string& name) { return data_file("../../shaders/" + name); };
    for (const auto& [vertex, fragment] :
         {std::pair("ground", "ground"), {"overlay", "overlay"}, {"screen", "blur"}, {"screen", "resolve"}})
        EXPECT_EQ(
            complaints_about({source(vertex + std::string(".vert")), replaced(source(fragment + std::string(".frag")),
                                                                              "core\n", "core\n#define SAMPLES 4\n")}),
            "");
    EXPECT_NE(complaints_about({"#version 330 core\nvoid main() { nothing(); }", source("blur.frag")}), "");
}

} // namespace
} // namespace rigscope
