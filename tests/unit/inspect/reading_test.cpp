#include "inspect/material_facts.h"
#include "inspect/measure.h"
#include "inspect/texture_view.h"
#include "inspect/weights.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

Model one_triangle(const std::array<glm::vec2, 3>& uvs = {}) {
    Model model = model_of({{.name = "skin"}, {.name = "thigh", .parent = 0}, {.name = "shin", .parent = 1}});
    Mesh mesh = mesh_of("skin", {{0, 0, 0}, {20, 0, 0}, {0, 5, 180}});
    for (size_t i = 0; i < uvs.size(); ++i)
        mesh.vertices[i].uv = uvs.at(i);
    place_mesh(model, std::move(mesh), 0);
    return model;
}

TEST(Weights, AVertexNamesItsBonesStrongestFirst) {
    Model model = one_triangle();
    bind_skin(model, 0, {{{2, 0.625F}, {1, 0.375F}}, {{1, 0.998F}, {2, 0.002F}}, {}});
    EXPECT_EQ(describe_vertex(model, 0, 0), "Vertex 0 of skin: shin 62%, thigh 38%");
    EXPECT_EQ(describe_vertex(model, 0, 1), "Vertex 1 of skin: thigh 99.80%, shin 0.20%");
    EXPECT_EQ(describe_vertex(model, 0, 2), "Vertex 2 of skin: skin 100%");
    EXPECT_THAT(count_influences(model), testing::ElementsAre(1, 0, 2, 0, 0, 0));
    EXPECT_EQ(share_of_bone(model, 2).points, 2U);
    EXPECT_EQ(share_of_bone(model, 2).largest_weight, 0.625F);
}

TEST(Measure, HeightFollowsTheFilesUpAxisAndUnit) {
    Model model = one_triangle();
    model.source = {.up = UpAxis::PlusZ, .meters_per_unit = 0.01};
    EXPECT_EQ(describe_size(size_of_model(instance_of(std::move(model)))), "1.8 m tall, 0.2 m wide, 0.05 m deep");
    EXPECT_EQ(describe_length(45.24, 0.01), "0.452 m (45.2 units)");
    EXPECT_EQ(describe_length(12345.6, 1), "12346 m");
}

TEST(Measure, ASkeletonsSizeLeavesOutCameras) {
    const Instance figure =
        instance_of(model_of({{.name = "Eye", .kind = BoneKind::Camera, .rest = {.translation = {0, 9, 0}}},
                              {.name = "Hips", .kind = BoneKind::Joint},
                              {.name = "Head", .parent = 1, .rest = {.translation = {0, 2, 0}}}}));
    EXPECT_EQ(size_of_model(figure).height, 2);
}

TEST(TextureView, TheLayoutCountsFromTheTopAndUndoesRepeats) {
    Model model = one_triangle({{{2.25F, -1}, {2.75F, -1}, {2.25F, -0.25F}}});
    add_map(model, MapKind::Diffuse, "a.png");
    model.materials[0].map(MapKind::Emissive) = model.materials[0].map(MapKind::Diffuse);
    model.materials[0].name = "paint";
    const std::vector<UvEdge> edges{
        {{{0.25F, 0.25F}, {0.25F, 1}}}, {{{0.25F, 0.25F}, {0.75F, 1}}}, {{{0.25F, 1}, {0.75F, 1}}}};
    EXPECT_TRUE(uv_layout(model, 0) == edges);
    EXPECT_EQ(describe_slots(model, 0), "Colour map of paint. Emission map of paint.");
}

TEST(TextureView, TracesOnlyWhatLiesInThePicture) {
    const std::vector<UvEdge> edges{{{{-1e20F, 0.375F}, {1e20F, 0.375F}}}, {{{5, 5}, {6, 9}}}};
    const Image picture = trace_uv_layout(edges, {4, 4}, {0, 0}, {4, 4});
    for (size_t pixel = 0; pixel < 16; ++pixel)
        EXPECT_EQ(picture.pixels[4 * pixel + 3], pixel / 4 == 1 ? 255 : 0) << pixel;
}

TEST(TextureView, AChannelBecomesOpaqueGrey) {
    const Image image{1, 1, {10, 20, 30, 40}};
    EXPECT_THAT(channel_as_grey(image, ColorChannel::Green).pixels, testing::ElementsAre(20, 20, 20, 255));
    EXPECT_THAT(channel_as_grey(image, ColorChannel::Alpha).pixels, testing::ElementsAre(40, 40, 40, 255));
}

TEST(MaterialFacts, LeaveOutWhatIsAtItsDefault) {
    std::string text;
    for (const MaterialFact& fact :
         facts_of_material({.diffuse = {1, 0, 0}, .pbr = Pbr{.roughness = 0.5F, .clearcoat = 1}}))
        text += std::format("{}: {}; ", fact.label, fact.value);
    EXPECT_EQ(
        text,
        "Shading: Metal and roughness; Colour: 1.00 0.00 0.00; Metal: 1; Roughness: 0.5; Clearcoat: 1; Sides: Both; ");
}

} // namespace
} // namespace rigscope
