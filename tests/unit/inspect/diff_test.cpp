#include "inspect/clip_poses.h"
#include "inspect/diff.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as "kind: message".
std::vector<std::string> differences(const Model& before, const Model& after) {
    std::vector<std::string> lines;
    for (const Difference& difference : diff(instance_of(before), instance_of(after)))
        lines.push_back(std::format("{}: {}", difference.kind, difference.message));
    return lines;
}

std::vector<std::string> differences_after(const std::function<void(Model&)>& change) {
    Model after = arm_model();
    change(after);
    return differences(arm_model(), after);
}

TEST(Diff, IsQuietOnEqualModelsAndOnRounding) {
    EXPECT_THAT(differences(arm_model(), arm_model()), IsEmpty());
    const auto round_off = [](Model& m) {
        m.bones[1].rest.translation.x += 1e-5F;
        m.meshes[0].vertices[1].position.y += 1e-5F;
        m.clips[0].tracks[1] = turning_track(1, {0, 0, 1}, 90.001F, 1);
    };
    EXPECT_THAT(differences_after(round_off), IsEmpty());
}

RC_GTEST_PROP(Diff, FindsJustTheBoneThatWasMovedInAnyRig, ()) {
    Model before = any_rig();
    before.clips.clear();
    RC_ASSERT(differences(before, before).empty());
    Model after = before;
    Bone& moved = after.bones[any_index(after.bones.size())];
    moved.rest.translation[any_index(3)] += any_number(1, 2);
    const std::vector<Difference> found = diff(instance_of(before), instance_of(after));
    RC_ASSERT(found.size() == 1U);
    RC_ASSERT(found[0].kind == "rest-pose");
    RC_ASSERT(found[0].bone == moved.name);
}

TEST(Diff, IsQuietOnRoundingInAnAxisScaledToNothing) {
    const auto flattened_to = [](float depth) { return to_matrix({.scale = {1, 1, depth}}); };
    EXPECT_EQ(bone_distance(flattened_to(0), flattened_to(1e-16F), 1), 0);
    EXPECT_EQ(bone_distance(flattened_to(0), flattened_to(1e-3F), 1), 1);
}

TEST(Diff, Axes) {
    EXPECT_THAT(differences_after([](Model& m) { m.source.up = UpAxis::PlusZ; }),
                ElementsAre("axes: +y up at 1 m a unit became +z up at 1 m"));
    EXPECT_THAT(differences_after([](Model& m) { m.source.meters_per_unit = 0.01; }),
                ElementsAre("axes: +y up at 1 m a unit became +y up at 0.01 m"));
}

TEST(Diff, Hierarchy) {
    const Model before = model_of({{"root"}, {"left", 0}, {"right", 0}});
    EXPECT_THAT(differences(before, model_of({{"root"}, {"left", 0}, {"tip", 1}, {"right", 0}})),
                ElementsAre("bone-added: bone 'tip' was added under 'left', at index 2",
                            "bone-reindexed: bone 'right' went from index 2 to 3"));
    EXPECT_THAT(differences(before, model_of({{"root"}, {"left", 0}})),
                ElementsAre("bone-removed: bone 'right' was removed"));
    EXPECT_THAT(differences(before, model_of({{"root"}, {"left", 0}, {"right"}})),
                ElementsAre("bone-reparented: bone 'right' moved from 'root' to the top"));
}

TEST(Diff, TellsBonesOfOneNameApartByTheirParents) {
    EXPECT_THAT(differences(model_of({{"left"}, {"tip", 0}, {"right"}, {"tip", 2}}),
                            model_of({{"left"}, {"right"}, {"tip", 1}})),
                ElementsAre("bone-removed: bone 'tip' was removed",
                            "bone-reindexed: bone 'right' went from index 2 to 1",
                            "bone-reindexed: bone 'tip' went from index 3 to 2"));
}

TEST(Diff, RestPose) {
    const BoneTransform changed{{0, 2, 0}, glm::angleAxis(glm::radians(30.0F), glm::vec3(1, 0, 0)), {1, 1, 1.5F}};
    EXPECT_THAT(
        differences(model_of({{"root"}}), model_of({{.name = "root", .rest = changed}})),
        ElementsAre("rest-pose: bone 'root' rests differently: moved 2 units, turned 30.00°, scale changed by 0.5"));
    EXPECT_THAT(differences_after([](Model& m) { m.bones[1].visible = false; }),
                ElementsAre("rest-pose: bone 'arm' is now hidden"));
}

TEST(Diff, MeshesThatComeAndGo) {
    EXPECT_THAT(differences_after([](Model& m) { m.placements[0].bone = 2; }),
                ElementsAre("mesh-removed: the mesh on 'base' was removed", "mesh-added: a mesh was added on 'hand'"));
}

TEST(Diff, MeshesThatChange) {
    const auto on_base = [](const char* change) {
        return ElementsAre(std::format("mesh-changed: the mesh on 'base' {}", change));
    };
    const Mesh square = mesh_of("plate", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    EXPECT_THAT(differences_after([&](Model& m) { m.meshes[0] = square; }), on_base("has 2 triangles in place of 1"));
    EXPECT_THAT(differences_after([](Model& m) { m.meshes[0].vertices[2].point = 1; }),
                on_base("has 2 vertices in place of 3"));
    EXPECT_THAT(differences_after([](Model& m) { m.meshes[0].vertices[0].position.x = 0.25F; }),
                on_base("has vertices that moved by up to 0.25 units"));
    EXPECT_THAT(differences_after([](Model& m) { m.meshes[0].vertices[0].uv.x = 0.5F; }), on_base("has other UVs"));
    EXPECT_THAT(differences_after([](Model& m) { add_morph(m, 0, "dent", {0, 0, 1}); }),
                on_base("has 1 morph target in place of 0"));
    EXPECT_THAT(differences_after([](Model& m) { bind_skin(m, 1, {{{0, 1}}, {{1, 1}}, {{2, 1}}}); }),
                ElementsAre("mesh-changed: the mesh on 'arm' has other skin weights"));
}

TEST(Diff, PhysicalNumbersAndMaps) {
    Model before = arm_model();
    before.materials[0].pbr = Pbr{};
    const auto after = [&](const std::function<void(Material&)>& change) {
        Model model = before;
        change(model.materials[0]);
        return differences(before, model);
    };
    const auto tells = [](const char* what) {
        return testing::Contains(HasSubstr(std::format("the {} of 'paint'", what)));
    };
    EXPECT_THAT(after([](Material& m) { m.pbr = {.roughness = 0.99999F}; }), IsEmpty());
    EXPECT_THAT(after([](Material& m) { m.pbr = {.roughness = 0.9F}; }), tells("roughness"));
    EXPECT_THAT(after([](Material& m) { m.pbr = {.sheen_color = {0, 0, 1}}; }), tells("sheen colour"));
    EXPECT_THAT(after([](Material& m) { m.map(MapKind::Occlusion).texture = 0; }), tells("occlusion map"));
    EXPECT_THAT(after([](Material& m) { m.map(MapKind::Diffuse).uv_transform[2].x = 1; }), tells("colour map"));
}

TEST(Diff, MorphOffsetsAndVisibilityTracks) {
    EXPECT_THAT(differences_after([](Model& m) { m.meshes[1].morph_deltas.items[0].position.y += 0.1F; }),
                ElementsAre("mesh-changed: the mesh on 'arm' has other offsets in morph 'bulge'"));
    const Track hiding{2, Channel::Visibility, {0, 0.5, 0.50001}, {glm::vec4(1), glm::vec4(1), glm::vec4(0)}};
    EXPECT_THAT(differences_after([&](Model& m) { m.clips[0].tracks.push_back(hiding); }),
                ElementsAre(HasSubstr("at frame 15.5: bone 'hand' is now hidden")));
}

TEST(Diff, MaterialsAndTextures) {
    const auto repainted = HasSubstr("has other materials or textures");
    EXPECT_THAT(differences_after([](Model& m) { m.materials[0].diffuse.g = 1; }), ElementsAre(repainted, repainted));
    EXPECT_THAT(differences_after([](Model& m) { m.textures[0].name = "rust.png"; }),
                ElementsAre(repainted, repainted, "texture-removed: texture 'paint.png' is no longer used",
                            "texture-added: texture 'rust.png' is now used"));
    EXPECT_THAT(differences_after([](Model& m) { m.textures[0].name = "C:\\art\\paint.png"; }), IsEmpty());
}

TEST(Diff, Clips) {
    EXPECT_THAT(differences_after([](Model& m) { m.clips[0].name = "Flex"; }),
                ElementsAre("clip-added: clip 'Flex' was added", "clip-removed: clip 'Bend' was removed"));
    EXPECT_THAT(differences_after([](Model& m) { m.clips[0].frame_rate = 24; }),
                ElementsAre("clip-changed: clip 'Bend' went from frames 0 to 30 at 30 a second to frames 0 to 24 at 24 "
                            "a second"));
}

TEST(Diff, MotionNamesTheWorstFrameAndItsBoneOrMorph) {
    Model after = arm_model();
    after.clips[0].tracks.push_back(
        {2, Channel::Translation, {0, 0.4, 1}, {{0, 1, 0, 0}, {0, 1.5F, 0, 0}, {0, 1, 0, 0}}});
    const std::vector<Difference> found = diff(instance_of(arm_model()), instance_of(after));
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].kind, "motion");
    EXPECT_EQ(found[0].bone, "hand");
    EXPECT_EQ(found[0].frame, 12);
    EXPECT_THAT(found[0].message, HasSubstr("bone 'hand' is off by 0.5 units and 0.00°"));
    after.clips[0].tracks.back() = {2, Channel::Scale, {0, 0.4, 1}, {{1, 1, 1, 0}, {2, 2, 2, 0}, {1, 1, 1, 0}}};
    EXPECT_THAT(differences(arm_model(), after), ElementsAre(HasSubstr("and has another scale")));
    EXPECT_THAT(
        differences_after([](Model& m) { m.clips[0].tracks[0].values[1].x = 0.25F; }),
        ElementsAre("motion: clip 'Bend' moves differently, most of all at frame 30: morph 'bulge' is off by 0.75"));
}

} // namespace
} // namespace rigscope
