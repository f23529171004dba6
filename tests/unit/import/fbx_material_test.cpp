#include "image/png.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

#include <format>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The turret, with these properties on its material. Each linked one gets an image and a UV set of its own name.
Model shaded_turret(const std::string& prefix, const std::map<std::string, std::string>& values,
                    const std::vector<std::string>& linked = {}, const std::string& creator = "A text editor") {
    const TempFolder folder;
    std::string rows;
    for (const auto& [name, value] : values)
        rows += std::format(R"(P: "{}{}", "", "", "",{} )", prefix, name, value);
    std::string objects;
    std::string links;
    for (size_t i = 0; i < linked.size(); ++i) {
        folder.write(linked[i] + ".png", encode_png({1, 1, {128, 128, 255, 255}}));
        objects += std::format(R"(Texture: {0}, "Texture::", "" {{ RelativeFilename: "{1}.png"
            Properties70: {{ P: "UVSet", "", "", "", "{1}" }} }} )",
                               100 + i, linked[i]);
        links += std::format(R"(C: "OP",{},4, "{}{}" )", 100 + i, prefix, linked[i]);
    }
    std::string text = replaced(data_file("turret-7400.fbx"), R"(P: "DiffuseColor", "Color", "", "A",1,0,0)", rows);
    text = replaced(replaced(text, "; more objects", objects), "; more connections", links);
    return import_model(folder.write("turret.fbx", replaced(text, "A text editor", creator))).value();
}

std::string map_file(const Model& model, MapKind kind) {
    return model.materials[0].has_map(kind) ? model.textures[model.materials[0].map(kind).texture].name : "";
}

TEST(FbxMaterial, StingrayHonoursItsSwitchesAndTiling) {
    const Model model = shaded_turret("Maya|",
                                      {{"use_color_map", "0"},
                                       {"use_metallic_map", "1"},
                                       {"use_roughness_map", "0"},
                                       {"base_color", "0.5,0.25,0"},
                                       {"metallic", "0"},
                                       {"roughness", "0.25"},
                                       {"emissive", "1,0,0"},
                                       {"emissive_intensity", "4"},
                                       {"uv_scale", "2,3"},
                                       {"uv_offset", "0.5,0"}},
                                      {"TEX_color_map", "TEX_metallic_map", "TEX_roughness_map", "TEX_brdf_lut"});
    const Material& material = model.materials[0];
    EXPECT_EQ(material.pbr, (Pbr{.metal = 1, .roughness = 0.25F, .emissive_strength = 4}));
    EXPECT_EQ(material.diffuse, glm::vec3(0.5F, 0.25F, 0));
    EXPECT_EQ(map_file(model, MapKind::Diffuse), "");
    EXPECT_EQ(map_file(model, MapKind::Metal), "TEX_metallic_map.png");
    EXPECT_EQ(material.map(MapKind::Metal).uv_set, "TEX_metallic_map");
    EXPECT_EQ(material.map(MapKind::Metal).uv_transform * glm::vec3(1), glm::vec3(2.5F, 3, 1));
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(FbxMaterial, StandardSurfaceWeighsItsColoursAndTellsOfUndrawnMaps) {
    const Model model = shaded_turret("Maya|",
                                      {{"base", "0.5"},
                                       {"baseColor", "1,0.5,0"},
                                       {"metalness", "0.25"},
                                       {"specularRoughness", "0.75"},
                                       {"specularIOR", "2"},
                                       {"coat", "1"},
                                       {"sheen", "0.5"},
                                       {"sheenColor", "0,1,0"},
                                       {"emission", "0"},
                                       {"emissionColor", "1,1,1"},
                                       {"opacity", "0.5,0.5,0.5"}},
                                      {"subsurfaceColor"});
    const Material& material = model.materials[0];
    EXPECT_EQ(material.pbr,
              (Pbr{.metal = 0.25F, .roughness = 0.75F, .ior = 2, .clearcoat = 1, .sheen_color = {0, 0.5F, 0}}));
    EXPECT_EQ(material.diffuse, glm::vec3(0.5F, 0.25F, 0));
    EXPECT_EQ(material.emissive, glm::vec3(0));
    EXPECT_EQ(material.alpha_mode, AlphaMode::Blend);
    ASSERT_THAT(warning_codes(model), ElementsAre("not-read"));
    EXPECT_THAT(model.warnings[0].message, HasSubstr("'subsurfaceColor.png' on subsurfaceColor of material 'red'"));
}

TEST(FbxMaterial, AMapOnTheEmissionsWeightSaysWhereItGlows) {
    const Model model =
        shaded_turret("Maya|", {{"metalness", "0"}, {"specularRoughness", "1"}, {"emission", "0"}}, {"emission"});
    EXPECT_EQ(map_file(model, MapKind::Emissive), "emission.png");
    EXPECT_EQ(model.materials[0].emissive * pbr_of(model.materials[0]).emissive_strength, glm::vec3(1));
}

TEST(FbxMaterial, MaxPhysicalMayHoldGlossiness) {
    const auto physical = [](const char* map_on) {
        return shaded_turret(
                   "3dsMax|Parameters|",
                   {{"metalness", "0"}, {"roughness", "0.75"}, {"roughness_inv", "1"}, {"roughness_map_on", map_on}},
                   {"roughness_map"})
            .materials[0]
            .pbr;
    };
    EXPECT_EQ(physical("0"), (Pbr{.metal = 0, .roughness = 0.25F}));
    EXPECT_EQ(physical("1"), (Pbr{.metal = 0, .roughness = 0, .has_glossiness_map = true}));
}

TEST(FbxMaterial, MaxSpecularGlossinessInAnyLetterCase) {
    const Model model = shaded_turret(
        "3dsMax|main|", {{"useGlossiness", "1"}, {"Glossiness", "0.75"}, {"Specular", "0.5,0,0,1"}}, {"AO_Map"});
    EXPECT_EQ(model.materials[0].pbr, (Pbr{.workflow = Pbr::Workflow::SpecularGlossiness,
                                           .metal = 0,
                                           .roughness = 0.25F,
                                           .specular_color = {0.5F, 0, 0}}));
    EXPECT_EQ(map_file(model, MapKind::Occlusion), "AO_Map.png");
}

TEST(FbxMaterial, MaxGltfDrawsThirteenTexturesAtMost) {
    const Model model = shaded_turret("3dsMax|main|",
                                      {{"ambientOcclusion", "1"},
                                       {"alphaMode", "2"},
                                       {"DoubleSided", "0"},
                                       {"enableClearCoat", "1"},
                                       {"enableSheen", "1"},
                                       {"enableSpecular", "1"},
                                       {"enableTransmission", "1"},
                                       {"enableIndexOfRefraction", "0"},
                                       {"indexOfRefraction", "2"}},
                                      {"sheenRoughnessMap", "sheenColorMap", "clearcoatMap", "clearcoatRoughnessMap",
                                       "clearcoatNormalMap", "specularMap", "specularColorMap", "transmissionMap",
                                       "AlphaMap", "metalnessMap", "roughnessMap", "normalMap", "ambientOcclusionMap",
                                       "emissionMap", "baseColorMap"});
    const Material& material = model.materials[0];
    EXPECT_EQ(std::ranges::count_if(all_map_kinds, [&](MapKind kind) { return material.has_map(kind); }), 13);
    EXPECT_EQ(map_file(model, MapKind::Diffuse), "baseColorMap.png");
    EXPECT_EQ(material.alpha_mode, AlphaMode::CutOut);
    EXPECT_TRUE(material.single_sided);
    EXPECT_EQ(pbr_of(material).ior, 1.5F);
    ASSERT_THAT(warning_codes(model), ElementsAre("not-read"));
    EXPECT_EQ(model.warnings[0].count, 2);
}

TEST(FbxMaterial, BlendersPhongIsPrincipledSince280) {
    const auto from = [](const std::string& version, const char* specular) {
        return shaded_turret("",
                             {{"DiffuseColor", "0.5,0.5,0.5"},
                              {"ShininessExponent", "56.25"},
                              {"ReflectionFactor", "1"},
                              {"SpecularFactor", specular}},
                             {}, "Blender (stable FBX IO) - " + version)
            .materials[0];
    };
    for (const char* version : {"2.80 (sub 75) - 4.14.14", "4.2.1 LTS - 5.12.4"}) {
        EXPECT_EQ(from(version, "0.125").pbr, (Pbr{.metal = 1, .roughness = 0.25F, .specular_weight = 0.5F}));
        EXPECT_EQ(from(version, "0.125").diffuse, glm::vec3(0.5F));
    }
    EXPECT_FALSE(from("2.79 (sub 0) - 3.7.17", "0.125").pbr);
    EXPECT_FALSE(from("4.2.1", "0.5").pbr); // Phong's numbers, passed through
}

} // namespace
} // namespace rigscope
