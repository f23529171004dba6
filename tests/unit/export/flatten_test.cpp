#include "export/flatten.h"
#include "export/writers.h"
#include "pose/deform.h"
#include "scene/evaluate.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene scene_to_flatten(Model model) {
    return {.instances = {instance_of(std::move(model))}};
}

TEST(Flatten, APropHangsUnderItsBoneInEveryClipEvenIfThePivotMoves) {
    Model arm = arm_model();
    arm.clips[0].tracks.push_back({1, Channel::Origin, {0, 1}, {{0, 0, 1, 0}, {2, 0, 0, 0}}});
    Scene scene = scene_to_flatten(arm);
    scene.instances.push_back(instance_of(model_of({{"sword"}, {"tip", 0}})));
    scene.instances[1].setup.attachment = {0, 1};
    scene.instances[1].setup.placement.translation = {3, 0, 0};
    const Model flat = flatten(scene).value().model;
    ASSERT_THAT(bone_names(flat), ElementsAre("base", "arm", "hand", "sword", "tip"));
    EXPECT_EQ(flat.bones[3].parent, 1);

    scene.instances[0].setup.program.clip = 0;
    scene.clock.time_seconds = 0.6;
    EXPECT_TRUE(near(pose_at(flat, 0, 0.6).world.bone_to_world[4], evaluate(scene)[1].world.bone_to_world[1], 1e-3F));
}

TEST(Flatten, WarnsOfAPivotThatAPlainNodeLoses) {
    Model model = arm_model();
    model.bones[1].rest.origin = {1, 0, 0};
    EXPECT_THAT(flatten(scene_to_flatten(model)).value().warnings, ElementsAre(HasSubstr("'arm' has a pivot")));
    EXPECT_THAT(flatten(scene_to_flatten(model), {.still = true}).value().warnings, ElementsAre());
}

TEST(Flatten, TakesTheAxesAndTheUnitThatAreAskedFor) {
    const Model flat =
        flatten(scene_to_flatten(arm_model()), {.up = UpAxis::PlusZ, .meters_per_unit = 0.01}).value().model;
    EXPECT_EQ(flat.source.up, UpAxis::PlusZ);
    EXPECT_TRUE(near(world_point(pose_at(flat, 0, 1), 2), {-100, 0, 100}, 1e-2F));
    EXPECT_TRUE(near(flat.rest_bounds.high, {100, 0, 300}, 1e-2F));
    EXPECT_TRUE(near(flat.bones[0].rest.scale, glm::vec3(1)));
}

TEST(Flatten, SaysThatOtherLevelsOfDetailAreLeftOut) {
    Model arm = arm_model();
    arm.bones[1].detail_levels = {1, 1};
    EXPECT_THAT(flatten(scene_to_flatten(arm), {.rest_pose = true}).value().warnings,
                ElementsAre("LOD groups keep level 0, and their others were left out"));
}

TEST(Flatten, LeavesOutWhatTheUserHidAndItsMorphs) {
    Scene scene = scene_to_flatten(arm_model());
    scene.instances[0].setup.hidden = {1};
    const auto [flat, warnings] = flatten(scene, {.rest_pose = true}).value();
    EXPECT_THAT(warnings, ElementsAre("the mesh on 'arm' is hidden, and was left out"));
    EXPECT_EQ(triangle_count(flat), 1);
    EXPECT_TRUE(flat.morphs.empty());
}

TEST(Flatten, WarnsOfMaterialsThatNoMeshUses) {
    Model model = arm_model();
    model.materials.push_back({.name = "DefaultMaterial"});
    model.materials.push_back({.name = "winter"});
    model.materials.push_back({.name = "desert"});
    EXPECT_THAT(flatten(scene_to_flatten(model)).value().warnings,
                ElementsAre("left out 2 materials that no mesh uses, such as 'winter'"));
}

TEST(Flatten, LeavesOutTheHiddenPartOfASkin) {
    Model model = model_of({{"body"}, {"tail", 0}});
    place_mesh(model, mesh_of("skin", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 0, 0}, {6, 0, 0}, {5, 1, 0}}), 0);
    bind_skin(model, 0, {{{1, 1}}, {{1, 1}}, {{1, 1}}, {{0, 1}}, {{0, 1}}, {{0, 1}}});
    Scene scene = scene_to_flatten(model);
    scene.instances[0].setup.hidden = {1};
    EXPECT_TRUE(near(flatten(scene).value().model.rest_bounds.low, {5, 0, 0}));
}

TEST(Flatten, KeepsAMeshThatOnlyAClipShows) {
    Model model = arm_model();
    model.bones[0].visible = false;
    model.clips[0].tracks.insert(model.clips[0].tracks.begin(),
                                 {0, Channel::Visibility, {0, 0.5, 0.50001}, {{}, {}, glm::vec4(1)}});
    const Model flat = flatten(scene_to_flatten(model)).value().model;
    EXPECT_EQ(triangle_count(flat), 2);
    EXPECT_EQ(pose_at(flat, 0, 0.499).local.visible[0], 0);
    EXPECT_EQ(pose_at(flat, 0, 0.501).local.visible[0], 1);
}

TEST(Flatten, CopiesShareARigidMeshAndShowTheirOwnVariants) {
    Model model = arm_model();
    model.materials.push_back({.name = "rust"});
    model.variants = {"Old"};
    model.placements[0].variant_materials = {{1}};
    Scene scene = scene_to_flatten(model);
    scene.instances.push_back(scene.instances[0]);
    scene.instances[1].setup.variant = "Old";
    const Model flat = flatten(scene).value().model;
    EXPECT_EQ(flat.placements.at(2).mesh, flat.placements[0].mesh);
    EXPECT_EQ(flat.materials[flat.placements[0].materials[0]].name, "paint");
    EXPECT_EQ(flat.materials[flat.placements[2].materials[0]].name, "rust");
}

TEST(Flatten, TakesTheTravelOutIfAsked) {
    Model model = arm_model();
    model.clips[0].tracks = {{0, Channel::Translation, {0, 1}, {{0, 0, 0, 0}, {0, 0, 9, 0}}}};
    const auto arrival = [&](bool in_place) {
        return world_point(pose_at(flatten(scene_to_flatten(model), {.in_place = in_place}).value().model, 0, 1), 0);
    };
    EXPECT_TRUE(near(arrival(false), {0, 0, 9}));
    EXPECT_TRUE(near(arrival(true), {0, 0, 0}));
}

TEST(Flatten, WarnsOfMorphsThatLoseTheirMeshesAndRefusesAnUnknownClip) {
    const Scene scene = scene_to_flatten(arm_model());
    EXPECT_THAT(flatten(scene, {.without_meshes = true}).value().warnings, ElementsAre(HasSubstr("morphs")));
    EXPECT_EQ(flatten(scene, {.only_clips = {"Bent"}}).error().message, "there is no clip 'Bent'; the nearest: 'Bend'");
}

TEST(Flatten, LeavesOutAMissingTextureWithAWarning) {
    Model model = arm_model();
    model.textures.push_back({.name = "gone.png"});
    model.materials[0].map(MapKind::Normal).lost_texture = static_cast<int>(model.textures.size()) - 1;
    const auto flat = flatten(scene_to_flatten(model), {}).value();
    EXPECT_EQ(flat.model.materials[0].map(MapKind::Normal).lost_texture, none);
    EXPECT_THAT(flat.warnings, ElementsAre(HasSubstr("gone.png")));
}

TEST(SiblingNames, StayInTheFolderAndDifferInMoreThanCase) {
    SiblingNames names("out/a.glb");
    EXPECT_EQ(names.next("../Run|x", ".glb"), "out/a-.._Run_x.glb");
    EXPECT_EQ(names.next("../run:x", ".glb"), "out/a-.._run_x_2.glb");
}

TEST(Flatten, ALongClipGetsOneSampleForEachKeyOnAFrame) {
    Model model = model_of(Skeleton(1));
    model.clips = {{"long", 1000, 3}};
    Track& track = model.clips[0].tracks.emplace_back();
    for (int frame = 0; frame <= 3000; ++frame) {
        track.times_seconds.push_back(frame / 3.0);
        track.key_times_seconds.push_back(static_cast<float>(frame / 3.0));
        track.values.emplace_back(frame % 2, 0, 0, 0);
    }
    Scene scene;
    add_instance(scene, instance_of(model));
    EXPECT_EQ(flatten(scene, {}).value().model.clips.at(0).tracks.at(0).values.size(), 3001U);
}

} // namespace
} // namespace rigscope
