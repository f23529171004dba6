#include "image/png.h"
#include "scene/arrange.h"
#include "scene/evaluate.h"
#include "support/allocations.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"
#include <cmath>

namespace rigscope {
namespace {

/// A level tail of three links, half a unit above the ground, on hips that swing.
Scene tail_scene(const Spring& spring, float swing_degrees) {
    const BoneTransform link{{0, 0, -0.4F}};
    Scene scene{.instances = {instance_of(model_of({{"feet"},
                                                    {.parent = 0, .rest = {{0, 0.5F, 0}}},
                                                    {.parent = 1, .rest = link},
                                                    {.parent = 2, .rest = link},
                                                    {.parent = 3, .rest = link}}))}};
    scene.instances[0].setup.drivers = {.swings = {{0, 1, swing_degrees}}, .springs = {spring}};
    return scene;
}

Pose pose_of_first(Scene scene, double time) {
    scene.clock.time_seconds = time;
    return evaluate(scene)[0];
}

RC_GTEST_PROP(Springs, GiveOneResultAtAnyFrameRateAndAfterAnyScrub, ()) {
    Scene scene = tail_scene({1, any_number(0, 1), any_number(0, 1)}, 40);
    Evaluator evaluator;
    std::vector<Pose> poses;
    for (int visit = 0; visit < 6; ++visit) {
        scene.clock.time_seconds =
            any_index(2) == 0 ? any_number(0, 3) : scene.clock.time_seconds + any_number(0, 0.05F);
        if (visit == 3)
            scene.instances[0].setup.drivers.swings[0].frequency_hertz = any_number(1, 2);
        evaluator.evaluate(scene, poses);
    }
    RC_ASSERT(poses == evaluate(scene));
}

TEST(Springs, StartAfreshWhenTheWorldsUnitOrUpAxisChanges) {
    Scene scene = tail_scene({.bone = 2}, 30);
    scene.ground = GroundKind::None;
    scene.clock.time_seconds = 0.5;
    Evaluator evaluator;
    std::vector<Pose> poses;
    evaluator.evaluate(scene, poses);

    scene.kept_meters_per_unit = 0.1;
    evaluator.evaluate(scene, poses);
    EXPECT_TRUE(poses == evaluate(scene));
    scene.camera.up = UpAxis::PlusZ;
    evaluator.evaluate(scene, poses);
    EXPECT_TRUE(poses == evaluate(scene));
}

TEST(Springs, LagHangAndRestOnTheGround) {
    const glm::vec3 rigid_tip = pose_of_first(tail_scene({1, 0.3F, 0.5F, 0}, 0), 5).world.pivots[4];
    EXPECT_TRUE(near(rigid_tip, {0, 0.5F, -1.2F}));
    EXPECT_GT(pose_of_first(tail_scene({1, 0.3F, 0.5F, 0}, 40), 5).world.pivots[4].x, 0.2F);
    EXPECT_TRUE(near(pose_of_first(tail_scene({1, 0, 0.1F, 1, false}, 0), 20).world.pivots[4], {0, -0.7F, 0}, 0.01F));
    EXPECT_NEAR(pose_of_first(tail_scene({1, 0, 0.1F, 1, true}, 0), 20).world.pivots[4].y, 0, 0.01);
    EXPECT_TRUE(is_finite(pose_of_first(tail_scene({1, 1, 0}, 90), 1e8).world.pivots[4]));
}

Scene two_arms() {
    const Instance arm = instance_of(model_of(
        {{"shoulder"}, {.name = "hand", .parent = 0, .rest = {.translation = {2, 0, 0}, .scale = glm::vec3(4)}}}));
    return {.instances = {arm, arm}};
}

TEST(Attachment, FollowsItsBoneKeepsItsSizeAndRefusesACycle) {
    Scene scene = two_arms();
    ASSERT_TRUE(attach(scene, 0, {1, 1}, evaluate(scene)));
    scene.instances[0].setup.placement.translation.x = 0.25F;
    scene.instances[1].setup.edits[0].in(Space::Local).turn_degrees.z = 90;
    EXPECT_TRUE(near(evaluate(scene)[0].world.pivots[1], {0, 5, 0}));
    EXPECT_FALSE(attach(scene, 1, {0, 0}, evaluate(scene)));
    EXPECT_FALSE(attach(scene, 1, {1, 0}, evaluate(scene)));

    remove_instance(scene, 1, evaluate(scene));
    EXPECT_TRUE(near(evaluate(scene)[0].world.pivots[1], {0, 5, 0}));
}

TEST(Terrain, InstancesStandOnItAndAreSteeredOverIt) {
    const TempFolder folder;
    ASSERT_TRUE(write_png(folder.path() / "ramp.png", {2, 1, {0, 0, 0, 255, 255, 255, 255, 255}}));
    Scene scene = two_arms();
    scene.ground = GroundKind::Terrain;
    scene.terrain =
        std::make_shared<const Terrain>(TerrainSettings{10, 2, 20, folder.path() / "ramp.png"}, UpAxis::PlusY);
    EXPECT_TRUE(near(evaluate(scene)[0].world.pivots[1], {std::sqrt(2), 10 + std::sqrt(2), 0}));
    steer(scene, 1.5F, 90);
    EXPECT_TRUE(near(evaluate(scene)[0].world.pivots[0], {3, 13, 0}));
    steer(scene, 100, 0);
    EXPECT_TRUE(near(evaluate(scene)[0].world.pivots[0], {10, 20, 0}, 1e-3F));
}

TEST(Copies, ShareTheModelStandApartAndAreOutOfStep) {
    Scene scene{.instances = {instance_of(import_model(sample_path("robot.fbx")).value())}};
    scene.instances[0].setup.program.clip = 0;
    add_copies(scene, 9);
    Evaluator evaluator;
    std::vector<Pose> poses;
    evaluator.evaluate(scene, poses);
    ASSERT_EQ(poses.size(), 9);
    for (size_t i = 1; i < poses.size(); ++i) {
        EXPECT_EQ(scene.instances[i].model, scene.instances[0].model);
        EXPECT_GT(glm::distance(poses[i].world.pivots[0], poses[i - 1].world.pivots[0]), 0.5F);
        EXPECT_FALSE(poses[i].local == poses[i - 1].local);
    }
    const size_t allocations = allocation_count();
    scene.clock.time_seconds = 0.4;
    evaluator.evaluate(scene, poses);
    EXPECT_EQ(allocation_count(), allocations);
}

} // namespace
} // namespace rigscope
