#include "image/png.h"
#include "import/finish/finish.h"
#include "support/matchers.h"

#include <gtest/gtest.h>

namespace rigscope {
namespace {

/// A square in the xy plane, of two triangles, with one material and the textures "found" and "missing".
Draft square_draft() {
    Draft draft{.source = {"test", "1", "rigscope"}, .bones = {{"root"}}};
    draft.meshes.push_back({.points = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                            .face_sizes = {3, 3},
                            .corner_points = {0, 1, 2, 0, 2, 3},
                            .uv_sets = {{"plain", {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}}}});
    draft.placements.push_back({.materials = {0}});
    draft.materials.push_back({.material = {.pbr = Pbr{}}, .is_literal = true});
    draft.textures = {{{"found"}, encode_png(Image::of_size(1, 1))}, {{"missing"}}};
    return draft;
}

Model finished(Draft draft) {
    return finish(std::move(draft), "/nonexistent/models/square", {}, {});
}

TEST(Finish, AFoundMapReplacesItsFactorAndAMissingOneIsDropped) {
    Draft draft = square_draft();
    Material& given = draft.materials[0].material;
    given.pbr = {.metal = 0.25F, .roughness = 0.25F, .clearcoat = 7};
    given.map(MapKind::Metal).texture = 0;
    given.map(MapKind::Roughness).texture = 1;
    given.undrawn.maps = {{"/a", {1}}};
    const Model model = finished(draft);
    EXPECT_EQ(model.materials[0].pbr, (Pbr{.metal = 1, .roughness = 0.25F, .clearcoat = 1}));
    EXPECT_FALSE(model.materials[0].has_map(MapKind::Roughness));
    EXPECT_EQ(model.materials[0].undrawn.maps[0].use.texture, none);
    EXPECT_EQ(model.textures[0].file_bytes, draft.textures[0].embedded_file);
}

TEST(Finish, ASeamInAnyUvSetSplitsAVertex) {
    Draft draft = square_draft();
    EXPECT_THAT(finished(draft).meshes[0].uv_sets, IsEmpty());
    draft.meshes[0].uv_sets.push_back({"atlas", {{{0, 0}, {1, 1}}, {0, 0, 0, 1, 1, 1}}});
    const Mesh mesh = finished(draft).meshes[0];
    ASSERT_THAT(mesh.vertices, SizeIs(6));
    EXPECT_EQ(mesh.uv_sets.at(1).uvs[3], glm::vec2(1, 1));
}

TEST(Finish, TangentsFollowTheSetOfTheNormalMapUnlessTheyAreAuthored) {
    Draft draft = square_draft();
    draft.meshes[0].uv_sets.push_back({"swapped", {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}});
    draft.materials[0].material.map(MapKind::Diffuse) = {.texture = 0, .uv_set = "plain"};
    draft.materials[0].material.map(MapKind::ClearcoatNormal) = {.texture = 0, .uv_set = "swapped"};
    const Vertex vertex = finished(draft).meshes[0].vertices[1];
    EXPECT_EQ(vertex.uv, glm::vec2(1, 0));
    EXPECT_EQ(vertex.tangent, glm::i8vec4(0, 127, 0, -127));

    draft.meshes[0].tangents.values.assign(4, {-1, 0, 0, 1});
    EXPECT_EQ(finished(draft).meshes[0].vertices[1].tangent, glm::i8vec4(-127, 0, 0, 127));
}

TEST(Finish, VariantsGetNamesOfTheirOwnAndRolesFollowTheirBones) {
    Draft draft = square_draft();
    draft.variants = {"red", "red", "", "red"};
    draft.bones = {{"hips", 1}, {"root"}};
    draft.humanoid = {{"hips", 0}};
    const Model model = finished(draft);
    EXPECT_THAT(model.variants, ElementsAre("red", "red (2)", "variant_2", "red (3)"));
    EXPECT_EQ(model.bones[model.humanoid.at("hips")].name, "hips");
}

} // namespace
} // namespace rigscope
