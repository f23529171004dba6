#include "drivers/solvers.h"
#include "scene/evaluate.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

Pose driven(const Model& model, const Drivers& drivers, const std::vector<glm::vec3>& points, double time = 0,
            const BoneEdits& edits = {}) {
    Scene scene{.instances = {instance_of(model)}, .clock = {time}};
    scene.instances[0].setup.drivers = drivers;
    scene.instances[0].setup.edits = edits;
    for (const glm::vec3& point : points)
        scene.targets.push_back({"", point});
    return evaluate(scene)[0];
}

float degrees_between(const glm::vec3& a, const glm::vec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

bool all_finite(const Pose& pose) {
    return std::ranges::all_of(pose.world.bone_to_world, [](const glm::mat4& matrix) { return is_finite(matrix); });
}

TEST(Oscillators, SpinAndSwingNeedNoClip) {
    const Model wheel = model_of({{"wheel"}});
    EXPECT_TRUE(near(world_point(driven(wheel, {.spins = {{0, 2, 45}}}, {}, 1002), 0, {1, 0, 0}), {0, 1, 0}));
    EXPECT_TRUE(near(world_point(driven(wheel, {.swings = {{0, 2, 60, 0.5F, -60}}}, {}, 0.5), 0, {2, 0, 0}),
                     {std::sqrt(3), 1, 0}));
}

/// The barrel is 3 to one side of the turret's axis.
Model lopsided_tank() {
    return model_of({{"hull"}, {"turret", 0}, {.name = "gun", .parent = 1, .rest = {{3, 1, 0}}}});
}

TEST(Aim, AnOffsetBarrelWorkedByHand) {
    const Pose pose = driven(lopsided_tank(), {.aims = {{1, 2}}}, {{4, 5, -3}});
    EXPECT_TRUE(near({pose.aim_degrees.at(0), 0}, {90, 45, 0}, 1e-3F));
}

RC_GTEST_PROP(Aim, HitsATargetInRangeOnAnyRig, ()) {
    const auto up = static_cast<SignedAxis>(any_index(6));
    const auto forward = static_cast<SignedAxis>((static_cast<int>(up) + 1 + any_index(2)) % 3 + 3 * any_index(2));
    BoneTransform gun = any_transform();
    gun.rotation = glm::quat(from_euler_degrees(any_vector(8)));
    const Model model =
        model_of({{.rest = any_transform()}, {.parent = 0, .rest = any_transform()}, {.parent = 1, .rest = gun}});
    const Aim aim{1, 2, 0, forward, up, any_vector(0.5F)};

    // In range: well outside the turret, and not nearly overhead.
    const Pose rest = rest_pose(model);
    const glm::vec3 level =
        glm::angleAxis(glm::radians(any_number(-180, 180)), direction_of(up)) * direction_of(forward);
    const glm::vec3 target = rest.world.pivots[1] + turned_axes(rest, 1) *
                                                        (level + direction_of(up) * any_number(-1.5F, 1.5F)) *
                                                        any_number(15, 500);
    const Pose pose = driven(model, {.aims = {aim}}, {target});
    const glm::mat3 axes(pose.world.bone_to_world[2]);
    RC_ASSERT(degrees_between(axes * direction_of(forward), target - pose.world.pivots[2] - axes * aim.barrel) < 0.1F);
}

TEST(Solvers, HopelessTargetsGiveASteadyPose) {
    const Model arm = model_of({{"upper"}, {.parent = 0, .rest = {{0, 2, 0}}}, {.parent = 1, .rest = {{0, 1, 0}}}});
    const Model flat = model_of({{.rest = {.scale = glm::vec3(0)}}, {.parent = 0}, {.parent = 1}});
    for (const Model& model : {lopsided_tank(), arm, flat}) {
        for (const glm::vec3& target :
             {glm::vec3(0), {0, 9, 0}, {0, -9, 0}, {0, 0, -9}, {3, 1, 0}, {0, 0.5F, 0}, {1e9F, 0, 0}}) {
            for (const Drivers& drivers : {Drivers{.aims = {{1, 2}}}, {.look_ats = {{2}}}, {.reaches = {{2, 0, 0}}}})
                EXPECT_TRUE(all_finite(driven(model, drivers, {target})));
        }
    }
    EXPECT_EQ(driven(lopsided_tank(), {.aims = {{1, 2}}}, {{0, 9, 0}}).aim_degrees.at(0).x, 0);
    EXPECT_TRUE(near(driven(arm, {.reaches = {{2}}}, {{50, 0, 0}}).world.pivots[2], {3, 0, 0}, 1e-3F));
}

RC_GTEST_PROP(LookAt, HoldsItsTargetWhileTheBodyTurns, ()) {
    const Model figure = model_of({{"body"}, {.parent = 0, .rest = {{0, 2, 0}}}});
    const glm::vec3 target(any_number(-2, 2), any_number(1, 3), 6);
    const Pose pose =
        driven(figure, {.swings = {{0, 1, 40}, {0, 0, 10, 2}}, .look_ats = {{1}}}, {target}, any_number(0, 5));
    RC_ASSERT(degrees_between(pose.world.bone_to_world[1][2], target - pose.world.pivots[1]) < 0.1F);
}

TEST(LookAt, StaysInItsConeAndNeverFlipsAsTheTargetPassesBehind) {
    const Model head = model_of({{"head"}});
    const auto facing = [&](int degrees, float weight) {
        const float angle = glm::radians(static_cast<float>(degrees));
        return glm::vec3(driven(head, {.look_ats = {{.bone = 0, .weight = weight, .cone_degrees = 70}}},
                                {{std::sin(angle), 0, std::cos(angle)}})
                             .world.bone_to_world[0][2]);
    };
    EXPECT_NEAR(degrees_between(facing(60, 0.5F), {0, 0, 1}), 30, 0.01);
    for (int degrees = 0; degrees < 360; ++degrees) {
        EXPECT_LT(degrees_between(facing(degrees, 1), {0, 0, 1}), 70.01F);
        EXPECT_LT(degrees_between(facing(degrees, 1), facing(degrees + 1, 1)), 2);
    }
}

RC_GTEST_PROP(Reach, MeetsATargetInRangeAndBendsTowardsThePole, ()) {
    const auto any_joint = [](float length) {
        return BoneTransform{any_rotation() * glm::vec3(length, 0, 0), any_rotation()};
    };
    const float first = any_number(1, 2);
    const float second = any_number(1, 2);
    const Model arm = model_of({{.rest = {.rotation = any_rotation(), .scale = {any_index(2) == 0 ? 1 : -1, 1, 1}}},
                                {.parent = 0},
                                {.parent = 1, .rest = any_joint(first)},
                                {.parent = 2, .rest = any_joint(second)}});
    const glm::quat frame = any_rotation();
    const glm::vec3 target = frame * glm::vec3(any_number(std::abs(first - second) + 0.01F, first + second), 0, 0);
    const Pose pose = driven(arm, {.reaches = {{3, 0, 1}}}, {target, frame * glm::vec3(1, 5, 0)});
    RC_ASSERT(near(pose.world.pivots[3], target, 1e-3F * (first + second)));
    const glm::vec3 joint = glm::conjugate(frame) * pose.world.pivots[2];
    RC_ASSERT(joint.y > 0 && std::abs(joint.z) < 1e-2F);
}

RC_GTEST_PROP(Limits, HoldForEveryWayOfTurningABone, ()) {
    const Model model = model_of({{.rest = any_transform()}, {.parent = 0, .rest = any_transform()}, {"tip", 1}});
    const Limit limit{{-20, -70, 0}, {10, 70, 0}};
    const Drivers drivers{.spins = {{1, any_index(3)}}, .aims = {{1, 2}}, .limits = {{1, limit}}};
    const Pose pose = driven(model, drivers, {any_vector(20)}, any_number(0, 2), {{1, any_edit()}});
    const glm::vec3 angles =
        to_euler_degrees(glm::conjugate(model.bones[1].rest.rotation) * pose.local.bones[1].rotation);
    RC_ASSERT(near(angles, glm::clamp(angles, limit.low_degrees, limit.high_degrees), 0.01F));
}

TEST(Limits, AYawPastAQuarterTurnStopsAtItsLimit) {
    const Pose pose =
        driven(lopsided_tank(), {.aims = {{1, 1}}, .limits = {{1, {{0, -120, 0}, {0, 120, 0}}}}}, {{1, 0, -3}});
    EXPECT_NEAR(pose.aim_degrees.at(0).x, 120, 0.01);
}

TEST(Limits, OnYAloneHoldAllTheWayRound) {
    const Model turret = model_of({{"turret"}});
    const Drivers drivers{.spins = {{0, 1, 1}}, .limits = {{0, {{-180, -30, -180}, {180, 30, 180}}}}};
    for (int degrees = -175; degrees <= 175; degrees += 5) {
        const glm::vec3 ahead = world_point(driven(turret, drivers, {}, degrees), 0, {0, 0, 1});
        EXPECT_NEAR(glm::degrees(std::atan2(ahead.x, ahead.z)), std::clamp(degrees, -30, 30), 0.01) << degrees;
    }
}

RC_GTEST_PROP(Aim, CarriesAGunThatLiesBesideItsTurret, ()) {
    const BoneTransform hull = any_transform();
    const Model beside =
        model_of({{.rest = hull}, {.parent = 0, .rest = {{0, 1, 1}}}, {.parent = 0, .rest = {{3, 2, 1}}}});
    const Model below =
        model_of({{.rest = hull}, {.parent = 0, .rest = {{0, 1, 1}}}, {.parent = 1, .rest = {{3, 1, 0}}}});
    const glm::vec3 target = any_vector(100);
    const Pose have = driven(beside, {.aims = {{1, 2}}}, {target});
    const Pose want = driven(below, {.aims = {{1, 2}}}, {target});
    RC_ASSERT(near(world_point(have, 2, {1, 2, 3}), world_point(want, 2, {1, 2, 3}), 0.02F));
}

TEST(BodyAxes, FollowTheBonesNamedLeftAndRight) {
    const auto ahead = [](float left_x) {
        return body_axes(model_of({{"Hips"},
                                   {.name = "L_Arm", .parent = 0, .rest = {{left_x, 1, 0}}},
                                   {.name = "RightArm", .parent = 0, .rest = {{-left_x, 1, 0}}}}))[2];
    };
    EXPECT_TRUE(near(ahead(1), {0, 0, 1}));
    EXPECT_TRUE(near(ahead(-1), {0, 0, -1}));
}

} // namespace
} // namespace rigscope
