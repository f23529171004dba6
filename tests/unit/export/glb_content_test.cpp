#include "base/files.h"
#include "export/export.h"
#include "image/decode.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace rigscope {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// An exported .glb, taken apart without an importer.
struct GlbParts {
    ExportWarnings warnings;
    json root;
    std::string buffer;

    explicit GlbParts(const Model& model) : GlbParts(instance_of(model)) {}
    explicit GlbParts(const Instance& instance) {
        const TempFolder folder;
        warnings = export_glb({.instances = {instance}}, folder.path() / "out.glb").value();
        const std::string bytes = read_file(folder.path() / "out.glb").value();
        uint32_t length = 0;
        std::memcpy(&length, &bytes.at(12), sizeof length);
        root = json::parse(bytes.substr(20, length));
        buffer = bytes.substr(28 + length);
    }

    const json& at(const std::string& pointer) const { return root.at(json::json_pointer(pointer)); }
    const json& item(const char* list, const json& index) const { return root.at(list).at(index.get<size_t>()); }
    std::string view(const json& holder) const {
        const json& found = item("bufferViews", holder.at("bufferView"));
        return buffer.substr(found.at("byteOffset"), found.at("byteLength"));
    }
    std::vector<float> floats(const json& holder) const {
        const std::string bytes = view(holder);
        std::vector<float> numbers(bytes.size() / sizeof(float));
        std::memcpy(numbers.data(), bytes.data(), bytes.size());
        return numbers;
    }
    std::vector<float> accessor(const std::string& pointer) const { return floats(item("accessors", at(pointer))); }
    /// Of a texture info in the first material.
    std::string image(const std::string& info) const {
        return view(item("images", item("textures", at("/materials/0/" + info + "/index")).at("source")));
    }
    std::vector<uint8_t> channel(const std::string& info, size_t which) const {
        const std::vector<uint8_t> pixels = decode_image(image(info)).value()[0].pixels;
        return {pixels.at(which), pixels.at(4 + which), pixels.at(8 + which), pixels.at(12 + which)};
    }
};

TEST(GlbContent, KeepsEveryNumberOfAPhysicalMaterial) {
    Model model = arm_model();
    model.source.facts = {{"Copyright", "© Someone"}};
    model.materials[0].single_sided = true;
    model.materials[0].pbr = {.metal = 0.25F,
                              .roughness = 0.5F,
                              .normal_scale = 2,
                              .occlusion_strength = 0.75F,
                              .emissive_strength = 8,
                              .ior = 1.25F,
                              .specular_weight = 0.125F,
                              .specular_color = {2, 1, 0},
                              .clearcoat = 0.375F,
                              .clearcoat_roughness = 0.625F,
                              .clearcoat_normal_scale = 3,
                              .sheen_color = {0, 1, 0},
                              .sheen_roughness = 0.875F,
                              .transmission = 1};
    for (const MapKind kind : {MapKind::Normal, MapKind::Occlusion, MapKind::ClearcoatNormal})
        model.materials[0].map(kind).texture = 0;
    const GlbParts glb(model);
    EXPECT_EQ(glb.at("/materials/0"), json::parse(R"({"name": "paint",
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 0.125, 1], "baseColorTexture": {"index": 0},
                                 "metallicFactor": 0.25, "roughnessFactor": 0.5},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.75},
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 1.25},
            "KHR_materials_specular": {"specularFactor": 0.125, "specularColorFactor": [2, 1, 0]},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.375, "clearcoatRoughnessFactor": 0.625,
                                        "clearcoatNormalTexture": {"index": 0, "scale": 3}},
            "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.875},
            "KHR_materials_transmission": {"transmissionFactor": 1}}})"));
    EXPECT_EQ(glb.at("/extensionsUsed").size(), 6);
    EXPECT_FALSE(glb.root.contains("extensionsRequired"));
    EXPECT_EQ(glb.at("/samplers").size(), 1);
    EXPECT_EQ(glb.at("/asset/copyright"), "© Someone");
    EXPECT_EQ(GlbParts(arm_model()).at("/materials/0/doubleSided"), true);
}

TEST(GlbContent, KeepsAnImagesOwnBytesWhereGltfTakesThem) {
    const std::string base = "pbrMetallicRoughness/baseColorTexture";
    Model model = arm_model();
    model.textures[0].file_bytes = "\xFF\xD8\xFF and so on";
    EXPECT_EQ(GlbParts(model).image(base), model.textures[0].file_bytes);
    EXPECT_EQ(GlbParts(model).at("/images/0/mimeType"), "image/jpeg");
    model.textures[0].file_bytes = "RIFF....WEBPVP8L";
    const GlbParts webp(model);
    EXPECT_EQ(webp.view(webp.item("images", webp.at("/textures/0/extensions/EXT_texture_webp/source"))),
              "RIFF....WEBPVP8L");
    EXPECT_EQ(webp.at("/extensionsRequired"), json::array({"EXT_texture_webp"}));
    model.textures[0].file_bytes = "DDS ";
    EXPECT_THAT(GlbParts(model).channel(base, 2), ElementsAre(0, 0, 255, 30));
}

TEST(GlbContent, PacksMetalAndGlossinessMapsIntoOneImage) {
    const std::string packed = "pbrMetallicRoughness/metallicRoughnessTexture";
    Model model = arm_model();
    add_map(model, MapKind::Metal, "metal.png");
    add_map(model, MapKind::Roughness, "gloss.png").levels[0].pixels[4] = 100;
    model.materials[0].pbr = {.roughness = 0.2F, .has_glossiness_map = true};
    const GlbParts glb(model);
    EXPECT_THAT(glb.channel(packed, 1), ElementsAre(51, 175, 255, 247));
    EXPECT_THAT(glb.channel(packed, 2), ElementsAre(255, 0, 0, 10));
    EXPECT_FALSE(glb.at("/materials/0/pbrMetallicRoughness").contains("roughnessFactor"));

    model.materials[0].pbr->workflow = Pbr::Workflow::SpecularGlossiness;
    EXPECT_THAT(GlbParts(model).channel("extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture", 3),
                ElementsAre(255, 100, 0, 10));
}

RC_GTEST_PROP(GlbContent, ATextureTransformMapsToTheSamePlaceOnTheImage, ()) {
    Model model = arm_model();
    const float turn = any_number(-3, 3);
    const glm::mat3 matrix(glm::vec3(std::cos(turn), std::sin(turn), 0) * any_number(-3, 3),
                           glm::vec3(-std::sin(turn), std::cos(turn), 0) * any_number(-3, 3),
                           glm::vec3(any_number(1, 2), any_number(-2, 2), 1));
    model.materials[0].map(MapKind::Diffuse).uv_transform = matrix;
    const json info = GlbParts(model).at("/materials/0/pbrMetallicRoughness/baseColorTexture");
    const json& transform = info.at("extensions").at("KHR_texture_transform");
    const auto offset = transform.value("offset", std::array{0.0F, 0.0F});
    const auto scale = transform.value("scale", std::array{1.0F, 1.0F});
    const float rotation = transform.value("rotation", 0.0F);

    const glm::vec3 uv(any_number(0, 1), any_number(0, 1), 1);
    const float u = uv.x * scale[0];
    const float v = (1 - uv.y) * scale[1];
    RC_ASSERT(near(glm::vec3(offset[0] + std::cos(rotation) * u + std::sin(rotation) * v,
                             1 - (offset[1] - std::sin(rotation) * u + std::cos(rotation) * v), 1),
                   matrix * uv, 1e-4F));
}

TEST(GlbContent, RepeatsATiledOpacityMapWithinTheColourMap) {
    Model model = arm_model();
    Image& holes = add_map(model, MapKind::Opacity, "holes.png").levels[0];
    holes = {2, 1, {0, 0, 0, 10, 0, 0, 0, 200}};
    model.materials[0].map(MapKind::Opacity).uv_transform[0].x = 2;
    const GlbParts glb(model);
    EXPECT_THAT(glb.warnings, ElementsAre());
    EXPECT_THAT(glb.channel("pbrMetallicRoughness/baseColorTexture", 3), ElementsAre(10, 200, 10, 200));
}

TEST(GlbContent, MirroredGeometryHasTheOtherTangentSign) {
    Model model = arm_model();
    model.meshes[0].authored_tangents.assign(3, {1, 0, 0, 1});
    model.placements[0].mesh_to_bone[0].x = -1;
    EXPECT_THAT(GlbParts(model).accessor("/meshes/0/primitives/0/attributes/TANGENT"),
                ElementsAre(-1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1));
}

TEST(GlbContent, RenumbersTheMapsOfWhatIsNotDrawn) {
    Model model = arm_model();
    model.materials[0].undrawn = {
        R"({"extensions": {"X_fur": {"length": 2, "map": {"index": 7, "texCoord": 3}, "lost": {"index": 8}}}, "extras": [1]})",
        {{"/extensions/X_fur/map", {.texture = 0, .magnify = Filter::Nearest, .mip_filter = MipFilter::Nearest}},
         {"/extensions/X_fur/lost", {}}}};
    model.textures.push_back({.name = "lost.png"});
    const GlbParts glb(model);
    EXPECT_EQ(glb.at("/materials/0/extensions"), json::parse(R"({"X_fur": {"length": 2, "map": {"index": 1}}})"));
    EXPECT_EQ(glb.at("/materials/0/extras/0"), 1);
    EXPECT_EQ(glb.at("/extensionsUsed"), json::array({"X_fur"}));
    EXPECT_EQ(glb.item("samplers", glb.at("/textures/1/sampler")),
              json::parse(R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 10497, "wrapT": 10497})"));
    EXPECT_THAT(glb.warnings, ElementsAre(HasSubstr("'lost.png' is missing or unreadable")));
}

TEST(GlbContent, KeepsEachUvSetAndAuthoredTangent) {
    Model model = arm_model();
    model.meshes[0].uv_sets = {{"first", {{0, 0}, {0, 0}, {0, 0}}}, {"second", {{1, 0}, {2, 1}, {3, 0.25F}}}};
    model.meshes[0].authored_tangents.assign(3, {0, 1, 0, -1});
    model.materials[0].map(MapKind::Diffuse).uv_set = "second";
    const GlbParts glb(model);
    EXPECT_THAT(glb.accessor("/meshes/0/primitives/0/attributes/TEXCOORD_1"), ElementsAre(1, 1, 2, 0, 3, 0.75F));
    EXPECT_THAT(glb.accessor("/meshes/0/primitives/0/attributes/TANGENT"),
                ElementsAre(0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1));
    EXPECT_EQ(glb.at("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord"), 1);
    // The other mesh has only one set.
    EXPECT_FALSE(glb.at("/materials/1/pbrMetallicRoughness/baseColorTexture").contains("texCoord"));
}

TEST(GlbContent, KeepsVariants) {
    Model model = arm_model();
    model.materials.push_back({.name = "rust"});
    model.variants = {"New", "Old"};
    model.placements[0].variant_materials = {{0}, {1}};
    const GlbParts glb(model);
    EXPECT_EQ(glb.at("/extensions/KHR_materials_variants/variants/1/name"), "Old");
    EXPECT_EQ(glb.at("/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings"),
              json::parse(R"([{"material": 0, "variants": [0]}, {"material": 1, "variants": [1]}])"));
    EXPECT_EQ(glb.at("/materials/1/name"), "rust");

    Instance instance = instance_of(model);
    instance.setup.variant = "Old";
    const GlbParts old(instance);
    EXPECT_EQ(old.item("materials", old.at("/meshes/0/primitives/0/material")).at("name"), "rust");
}

TEST(GlbContent, SharesMeshesAndInstancesThoseOnOneBone) {
    Model model = arm_model();
    model.placements.push_back({.mesh = 0, .bone = 2, .materials = {0}});
    const GlbParts shared(model);
    EXPECT_EQ(shared.at("/meshes").size(), 2);
    EXPECT_EQ(shared.at("/nodes/2/mesh"), shared.at("/nodes/0/mesh"));

    model.placements.push_back({0, 2, to_matrix({.translation = {1, 2, 3}, .scale = {2, 2, 4}}), {0}});
    const GlbParts instanced(model);
    const std::string attributes = "/nodes/2/extensions/EXT_mesh_gpu_instancing/attributes/";
    EXPECT_EQ(instanced.at("/nodes").size(), 3);
    EXPECT_THAT(instanced.accessor(attributes + "TRANSLATION"), ElementsAre(0, 0, 0, 1, 2, 3));
    EXPECT_THAT(instanced.accessor(attributes + "SCALE"), ElementsAre(1, 1, 1, 2, 2, 4));
    EXPECT_EQ(instanced.at("/extensionsRequired"), json::array({"EXT_mesh_gpu_instancing"}));
}

TEST(GlbContent, AMorphOfFewPointsIsSparse) {
    std::vector<glm::vec3> corners(30);
    for (size_t i = 0; i < corners.size(); ++i)
        corners[i] = {i, i % 2, 0};
    Model model = model_of({{"root"}});
    place_mesh(model, mesh_of("strip", corners), 0);
    add_morph(model, 0, "dent", {0, 0, -2});
    model.meshes[0].authored_tangents.assign(30, {1, 0, 0, 1});
    model.meshes[0].morph_tangents = {{0, 0.5F, 0}};
    const GlbParts glb(model);
    const json& target = glb.at("/meshes/0/primitives/0/targets/0");
    const json& positions = glb.item("accessors", target.at("POSITION"));
    EXPECT_EQ(positions.at("count"), 30);
    EXPECT_EQ(positions.at("min"), json::array({0, 0, -2}));
    EXPECT_THAT(glb.floats(positions.at("sparse").at("values")), ElementsAre(0, 0, -2));
    EXPECT_THAT(glb.floats(glb.item("accessors", target.at("TANGENT")).at("sparse").at("values")),
                ElementsAre(0, 0.5F, 0));
}

} // namespace
} // namespace rigscope
