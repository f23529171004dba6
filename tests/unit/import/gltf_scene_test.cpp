#include "image/png.h"
#include "support/gltf_file.h"
#include "support/matchers.h"
#include "support/near.h"

namespace rigscope {
namespace {

glm::vec3 far_corner(const Model& model, double time = 0) {
    return posed_bounds(model, pose_at(model, model.clips.empty() ? none : 0, time)).high;
}

/// Its material has one texture to use.
GltfFile textured_gltf(std::string_view material) {
    GltfFile file;
    file.json["images"][0]["bufferView"] = file.add_view(encode_png(Image::of_size(1, 1)));
    file.set("/textures", R"([{"source": 0, "sampler": 0}])");
    file.set("/samplers", R"([{"wrapS": 33648, "wrapT": 33071, "magFilter": 9728, "minFilter": 9985}])");
    file.set("/materials/0", material);
    file.primitive()["material"] = 0;
    return file;
}

TEST(GltfScene, APlainFileHasNoWarningsAndKeepsTheReleasedNames) {
    const Model model = GltfFile().model();
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_THAT(bone_names(model), ElementsAre("nodes[0]"));
    EXPECT_EQ(model.meshes[0].name, "meshes[0]");
    EXPECT_EQ(model.materials[0].pbr, Pbr{});
    EXPECT_TRUE(model.materials[0].single_sided);
}

TEST(GltfScene, WholeNumbersAreScaledOnlyIfNormalized) {
    GltfFile file;
    file.attribute("POSITION") = file.add<int16_t>("VEC3", {0, 0, 0, 300, 0, 0, 0, 200, -7});
    file.attribute("TEXCOORD_0") = file.add<uint8_t>("VEC2", {0, 0, 0, 0, 255, 51}, true);
    file.attribute("COLOR_0") = file.add<uint8_t>("VEC3", std::vector<uint8_t>(9), true);
    const Vertex last = file.model().meshes[0].vertices[2];
    EXPECT_EQ(last.position, glm::vec3(0, 200, -7));
    EXPECT_EQ(last.uv, glm::vec2(1, 0.8F));
    EXPECT_EQ(last.color, glm::u8vec4(0, 0, 0, 255));
}

TEST(GltfScene, StripsAndFansAreWoundAlikeAndFlat) {
    for (const int mode : {5, 6}) {
        GltfFile file;
        file.attribute("POSITION") = file.add("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0.2F});
        file.primitive()["indices"] =
            file.add("SCALAR", mode == 5 ? std::vector<uint8_t>{1, 2, 0, 3} : std::vector<uint8_t>{0, 1, 2, 3});
        file.primitive()["mode"] = mode;
        const Mesh mesh = file.model().meshes[0];
        ASSERT_THAT(mesh.vertices, SizeIs(6));
        EXPECT_EQ(mesh.vertices[0].normal, glm::vec3(0, 0, 1));
        EXPECT_GT(mesh.vertices[5].normal.z, 0.9F);
    }
}

TEST(GltfScene, EachNodeHasItsOwnSkinByIndexWithEverySetOfWeights) {
    GltfFile file;
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1}, {"name": "twin"},
                           {"name": "twin", "translation": [0, 0, 5]}, {"name": "twin", "translation": [10, 0, 0]}])");
    file.set("/scenes/0/nodes", "[0, 1, 2, 3, 4]");
    file.set("/skins", R"([{"joints": [2, 3]}, {"joints": [4, 4]}])");
    file.attribute("JOINTS_0") = file.add("VEC4", std::vector<uint8_t>(12, 0));
    file.attribute("JOINTS_1") = file.add("VEC4", std::vector<uint8_t>(12, 1));
    file.attribute("WEIGHTS_0") = file.add("VEC4", std::vector<uint8_t>(12, 51), true);
    file.attribute("WEIGHTS_1") = file.add<uint8_t>("VEC4", {51, 0, 0, 0, 51, 0, 0, 0, 51, 0, 0, 0}, true);
    EXPECT_TRUE(near(far_corner(file.model()), {11, 2, 1}));
}

TEST(GltfScene, MorphsStaySparseAndTakeTheirNodesWeights) {
    GltfFile file;
    file.attribute("NORMAL") = file.add("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.attribute("TANGENT") = file.add("VEC4", {1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1});
    file.add<uint8_t>("SCALAR", {2});
    file.add("VEC3", {0, 0, 6});
    file.add("VEC3", {0, 1, 0, 0, 0, 0, 0, 0, 0});
    file.set("/accessors/6", R"({"type": "VEC3", "componentType": 5126, "count": 3, "sparse": {"count": 1,
        "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}}})");
    file.set("/meshes/0/primitives/0/targets", R"([{"POSITION": 6, "TANGENT": 5}])");
    file.set("/meshes/0/weights", "[1]");
    file.set("/meshes/0/extras", R"({"targetNames": ["lift"]})");
    file.set("/nodes/0/weights", "[0.5]");
    const Model model = file.model();
    EXPECT_EQ(model.morphs[0].name, "lift");
    EXPECT_TRUE(near(far_corner(model), {1, 2, 3}));
    EXPECT_THAT(model.meshes[0].morph_tangents, ElementsAre(glm::vec3(0, 1, 0), glm::vec3(0)));
    EXPECT_EQ(model.meshes[0].vertices[0].tangent, glm::i8vec4(127, 0, 0, -127));
}

TEST(GltfScene, EachInstanceIsAPlacement) {
    GltfFile file;
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.add("VEC3", {0, 0, 0, 5, 0, 0})}, {"SCALE", file.add("VEC3", {1, 1, 1, 2, 2, 2})}};
    const Model model = file.model();
    EXPECT_THAT(model.placements, SizeIs(2));
    EXPECT_TRUE(near(far_corner(model), {7, 4, 0}));
}

TEST(GltfScene, PointersMoveAndShowNodes) {
    const auto pointer = [](const std::string& to) {
        return R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + to + "\"}}}";
    };
    GltfFile file;
    file.set("/nodes",
             R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])");
    file.animate(pointer("/nodes/1/translation"), file.add("VEC3", {0, 0, 0, 4, 0, 0}));
    file.animate(pointer("/nodes/0/extensions/KHR_node_visibility/visible"), file.add<uint8_t>("SCALAR", {0, 1}),
                 "STEP");
    file.animate(pointer("/materials/0/alphaCutoff"), file.add("SCALAR", {0, 1}));
    const Model model = file.model();
    EXPECT_EQ(pose_at(model, 0, 0.9).local.visible[1], 0);
    EXPECT_EQ(pose_at(model, 0, 1).local.visible[1], 1);
    EXPECT_TRUE(near(far_corner(model, 1), {5, 2, 0}));
    EXPECT_THAT(warning_codes(model), ElementsAre("not-read"));
}

TEST(GltfScene, WhatIsLeftOutIsSaidOnce) {
    GltfFile file;
    file.attribute("COLOR_1") = 0;
    file.attribute("_HEAT") = 0;
    file.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})");
    file.set("/nodes", R"([{"mesh": 0}, {"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    file.set("/scenes", R"([{"nodes": [0]}, {"nodes": [0, 1, 2]}])");
    file.set("/scene", "1");
    file.set("/extensionsUsed", R"(["KHR_lights_punctual", "EXT_made_up"])");
    const Model model = file.model();
    EXPECT_EQ(warning_codes(model), std::vector<std::string>(6, "not-read"));
    EXPECT_EQ(model.bones.at(2).kind, BoneKind::Light);
}

TEST(GltfScene, HumanoidTablesUseTheRolesOfVrm1) {
    GltfFile file;
    file.set("/nodes", R"([{"mesh": 0}, {"children": [0]}])");
    file.set("/scenes/0/nodes", "[1]");
    file.set("/extensions", R"({"VRM": {"meta": {"author": "Ann"}, "humanoid": {"humanBones": [
        {"bone": "hips", "node": 1}, {"bone": "leftThumbIntermediate", "node": 0}, {"bone": "jaw", "node": -1}]}}})");
    const HumanoidTable table{{"hips", 0}, {"leftThumbProximal", 1}};
    EXPECT_EQ(imported("a.vrm", file.glb()).humanoid, table);
    EXPECT_EQ(file.model().source.facts.at(0).value, "Ann");
    for (const std::string name : {"VRMC_vrm", "VRMC_vrm_animation"}) {
        file.set("/extensions", "{}");
        file.set("/extensions/" + name + "/humanoid/humanBones",
                 R"({"hips": {"node": 1}, "leftThumbProximal": {"node": 0}})");
        EXPECT_EQ(file.model().humanoid, table);
    }
}

TEST(GltfMaterials, EachMapHasItsChannelSetSamplerAndTransform) {
    const Model model = textured_gltf(R"({"doubleSided": true, "normalTexture": {"index": 0, "scale": 2},
        "pbrMetallicRoughness": {"metallicFactor": 0.5, "metallicRoughnessTexture": {"index": 0, "extensions": {
            "KHR_texture_transform": {"rotation": 1.5707963, "offset": [0.5, 0], "scale": [2, 1], "texCoord": 1}}}}})")
                            .model();
    const Material& material = model.materials[0];
    EXPECT_EQ(material.pbr, (Pbr{.metal = 0.5F, .normal_scale = 2}));
    EXPECT_FALSE(material.single_sided);
    EXPECT_TRUE(material.has_map(MapKind::Normal)) << "a grey one is still a normal map";
    EXPECT_EQ(material.map(MapKind::Roughness).channel, ColorChannel::Green);
    const TextureUse& metal = material.map(MapKind::Metal);
    EXPECT_EQ(metal, (TextureUse{0, Wrap::Mirror, Wrap::Clamp, metal.uv_transform, "1", Filter::Nearest, Filter::Linear,
                                 MipFilter::Nearest, ColorChannel::Blue}));
    // With v down, (0.25, 0.25) is scaled to (0.5, 0.25), turned to (0.25, -0.5) and moved to (0.75, -0.5).
    EXPECT_TRUE(near(metal.uv_transform * glm::vec3(0.25F, 0.75F, 1), {0.75F, 1.5F, 1}));
}

TEST(GltfMaterials, GlossinessBecomesRoughness) {
    const Model model = textured_gltf(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 0}}}})")
                            .model();
    EXPECT_EQ(model.materials[0].pbr, (Pbr{Pbr::Workflow::SpecularGlossiness, 0, 0.25F, true}));
    EXPECT_EQ(model.materials[0].map(MapKind::Roughness).channel, ColorChannel::Alpha);
}

TEST(GltfMaterials, WhatIsNotDrawnIsKept) {
    const Model model = textured_gltf(R"({"extras": {"myTexture": {"index": 9}}, "extensions": {
        "KHR_materials_ior": {"ior": 2}, "KHR_materials_volume": {"thicknessTexture": {"index": 0}}}})")
                            .model();
    const UndrawnParts& undrawn = model.materials[0].undrawn;
    EXPECT_THAT(undrawn.json, testing::AllOf(HasSubstr("myTexture"), Not(HasSubstr("ior"))));
    ASSERT_THAT(undrawn.maps, SizeIs(1));
    EXPECT_EQ(undrawn.maps[0].pointer, "/extensions/KHR_materials_volume/thicknessTexture");
    ASSERT_THAT(model.warnings, SizeIs(1));
    EXPECT_THAT(model.warnings[0].message, HasSubstr("KHR_materials_volume is not drawn"));
}

TEST(GltfMaterials, AVariantChangesOnlyWhatItMaps) {
    GltfFile file = textured_gltf("{}");
    file.set("/materials/1", R"({"name": "red"})");
    file.set("/extensions/KHR_materials_variants/variants", R"([{"name": "plain"}, {"name": "loud"}])");
    file.set("/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings",
             R"([{"material": 1, "variants": [1]}])");
    const Model model = file.model();
    EXPECT_THAT(model.variants, ElementsAre("plain", "loud"));
    EXPECT_EQ(model.placements[0].materials_in(0), model.placements[0].materials);
    EXPECT_EQ(model.materials[model.placements[0].materials_in(1)[0]].name, "red");
}

TEST(GltfMaterials, WebPIsPreferredAndKtx2IsALastResort) {
    GltfFile file = textured_gltf(R"({"emissiveTexture": {"index": 0}})");
    file.json["images"][1]["bufferView"] = file.add_view("\xABKTX 20\xBB\r\n\x1A\n");
    file.set("/textures/0", R"({"source": 1, "extensions": {"EXT_texture_webp": {"source": 0}}})");
    EXPECT_THAT(file.model().warnings, IsEmpty());
    file.set("/textures/0", R"({"source": 0, "extensions": {"KHR_texture_basisu": {"source": 1}}})");
    EXPECT_THAT(file.model().warnings, IsEmpty());
    file.json["textures"][0].erase("source");
    EXPECT_THAT(file.model().warnings.at(0).message, HasSubstr("KTX2"));
}

} // namespace
} // namespace rigscope
