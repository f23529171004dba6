#include "pose/world.h"
#include "scene/evaluate.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

glm::quat turned(const glm::dvec3& degrees) {
    return {from_euler_degrees(degrees)};
}

void turn(Instance& instance, int bone, Space space, int axis, double degrees) {
    BoneEdit edit = instance.edit_of(bone);
    add_turn(edit, space, axis, degrees);
    instance.set_edit(bone, edit);
}

/// The arm's x, y and z are its parent's y, -x and z, and the world's y, z and x. The hand is at (0, 1, -1).
Instance arm() {
    return instance_of(model_of({{.name = "body", .rest = {.rotation = turned({0, 90, 0})}},
                                 {.name = "arm", .parent = 0, .rest = {{1, 0, 0}, turned({0, 0, 90})}},
                                 {.name = "hand", .parent = 1, .rest = {{1, 0, 0}}}}));
}

glm::vec3 hand_after(Space space, int axis) {
    Instance instance = arm();
    turn(instance, 1, space, axis, 90);
    return world_point(pose_of(instance), 2);
}

TEST(Edit, EachSpaceHasItsOwnAxes) {
    EXPECT_TRUE(near(world_point(pose_of(arm()), 2), {0, 1, -1}));
    EXPECT_TRUE(near(hand_after(Space::Local, 0), {0, 1, -1}));
    EXPECT_TRUE(near(hand_after(Space::Local, 1), {-1, 0, -1}));
    EXPECT_TRUE(near(hand_after(Space::Parent, 0), {1, 0, -1}));
    EXPECT_TRUE(near(hand_after(Space::World, 0), {0, 0, 0}));
}

TEST(Edit, SpacesApplyLocalFirstWhateverTheOrderGiven) {
    Instance instance = arm();
    turn(instance, 1, Space::World, 1, 90);
    turn(instance, 1, Space::Local, 1, 90);
    EXPECT_TRUE(near(world_point(pose_of(instance), 2), {0, 0, 0}));
}

TEST(Edit, TurnsInOneSpaceComposeInTheOrderGiven) {
    Instance instance = arm();
    turn(instance, 1, Space::World, 2, 90);
    turn(instance, 1, Space::World, 1, 90);
    EXPECT_TRUE(near(world_point(pose_of(instance), 2), {0, 0, 0}));
}

TEST(Edit, AWorldTurnKeepsItsAxisWhenTheParentTurns) {
    Instance instance = arm();
    turn(instance, 1, Space::World, 0, 90);
    turn(instance, 0, Space::Local, 1, -90);
    EXPECT_TRUE(near(world_point(pose_of(instance), 2), {1, 0, 1}));
}

TEST(Edit, ABoneTurnsAboutItsPivotNotItsOrigin) {
    Instance instance = instance_of(model_of({{.rest = {.translation = {0, 2, 0}, .origin = {0, -2, 0}}}}));
    turn(instance, 0, Space::Local, 2, 90);
    EXPECT_TRUE(near(world_point(pose_of(instance), 0), {2, 2, 0}));
}

TEST(Edit, MovesFollowTheirSpace) {
    for (const auto& [space, hand] :
         {std::pair(Space::Local, glm::vec3(0, 2, -1)), {Space::Parent, {0, 1, -2}}, {Space::World, {1, 1, -1}}}) {
        Instance instance = arm();
        instance.setup.edits[1].in(space).move = {1, 0, 0};
        EXPECT_TRUE(near(world_point(pose_of(instance), 2), hand));
    }
}

TEST(Edit, StaysOnTopOfAClipWhoseTimeIsClamped) {
    Model model = *arm().model;
    model.clips = {
        {.duration_seconds = 1, .tracks = {{1, Channel::Translation, {0, 1}, {{1, 0, 0, 0}, {3, 0, 0, 0}}}}}};
    Instance instance = instance_of(model);
    turn(instance, 1, Space::Local, 1, 90);
    instance.setup.program.clip = 0;
    for (const auto& [time, z] : {std::pair(-5.0, -1), {0.5, -2}, {9.0, -3}}) {
        EXPECT_TRUE(near(world_point(pose_of(instance, time), 2), {-1, 0, z}));
    }
}

TEST(World, ScaleIsInheritedInThreeWays) {
    const auto child_x_axis = [](ScaleInheritance inheritance) {
        const Pose pose =
            rest_pose(model_of({{.rest = {.scale = {2, 3, 1}}},
                                {.parent = 0, .inheritance = inheritance, .rest = {{1, 0, 0}, turned({0, 0, 90})}}}));
        EXPECT_TRUE(near(world_point(pose, 1), {2, 0, 0}));
        return glm::vec3(pose.world.bone_to_world[1][0]);
    };
    EXPECT_TRUE(near(child_x_axis(ScaleInheritance::Product), {0, 3, 0}));
    EXPECT_TRUE(near(child_x_axis(ScaleInheritance::PerComponent), {0, 2, 0}));
    EXPECT_TRUE(near(child_x_axis(ScaleInheritance::SkipParent), {0, 1, 0}));
}

RC_GTEST_PROP(Edit, ATurnKeepsThePivotStillAndMovesOnlyTheSubtree, ()) {
    Instance instance = instance_of(any_rig());
    const Skeleton& bones = instance.model->bones;
    const int bone = any_index(bones.size());
    const Pose before = pose_of(instance);
    turn(instance, bone, all_spaces.at(any_index(3)), any_index(3), any_number(-360, 360));
    const Pose after = pose_of(instance);

    RC_ASSERT(near(after.world.pivots[bone], before.world.pivots[bone]));
    for (int other = 0; other < std::ssize(bones); ++other)
        RC_ASSERT(in_subtree(bones, bone, other) ||
                  after.world.bone_to_world[other] == before.world.bone_to_world[other]);
}

RC_GTEST_PROP(Edit, AWorldTurnIsRigidUnderAnyParents, ()) {
    Instance instance = instance_of(any_rig());
    const int bone = any_index(instance.model->bones.size());
    const glm::vec3 degrees = any_vector(180);
    const Pose before = pose_of(instance);
    instance.setup.edits[bone].in(Space::World).turn_degrees = degrees;
    const Pose after = pose_of(instance);

    const glm::vec3 pivot = before.world.pivots[bone];
    const glm::mat4 rigid = to_matrix({.translation = pivot, .rotation = turned(degrees), .origin = -pivot});
    for (int below = bone; below < instance.model->bones[bone].subtree_end; ++below)
        RC_ASSERT(near(after.world.bone_to_world[below], rigid * before.world.bone_to_world[below], 1e-3F));
}

RC_GTEST_PROP(Edit, OneInstancesEditNeverMovesAnother, ()) {
    const Instance instance = instance_of(any_rig());
    Scene scene{.instances = {instance, instance}};
    scene.instances[0].set_edit(any_index(instance.model->bones.size()), any_edit());
    const std::vector<Pose> poses = evaluate(scene);
    RC_ASSERT(scene.instances[0].model == scene.instances[1].model);
    RC_ASSERT(poses[0].world.bone_to_world != poses[1].world.bone_to_world);
    RC_ASSERT(poses[1].world.bone_to_world == rest_pose(*instance.model).world.bone_to_world);
}

RC_GTEST_PROP(World, ParentTimesLocalIsWorld, ()) {
    Instance instance = instance_of(any_rig());
    const Skeleton& bones = instance.model->bones;
    const int bone = any_index(bones.size());
    instance.set_edit(bone, any_edit());
    const Pose pose = pose_of(instance);
    const glm::mat4 above = bones[bone].parent == none ? glm::mat4(1) : pose.world.bone_to_world[bones[bone].parent];
    RC_ASSERT(
        near(above * bone_to_parent(bones, pose, instance.setup.edits, bone), pose.world.bone_to_world[bone], 1e-3F));
}

} // namespace
} // namespace rigscope
