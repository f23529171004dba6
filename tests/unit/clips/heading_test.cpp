#include "clips/program.h"
#include "support/humanoids.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

/// Each run goes a quarter of the way round a circle of radius 2 about (2, 0, 0), turning as it goes.
SharedLibrary quarter_circle_and_line() {
    Model model = model_of({{"hips"}, {.parent = 0, .rest = {{0, 1, 0}}}});
    const glm::vec4 turned = to_track_value(glm::angleAxis(glm::half_pi<float>(), glm::vec3(0, 1, 0)));
    model.clips = {{"turn",
                    1,
                    30,
                    0,
                    {{0, Channel::Translation, {0, 1}, {{0, 0, 0, 0}, {2, 0, 2, 0}}},
                     {0, Channel::Rotation, {0, 1}, {to_track_value(no_rotation), turned}}}},
                   {"line", 1, 30, 0, {{0, Channel::Translation, {0, 1}, {{0, 0, 0, 0}, {0, 0, 1, 0}}}}},
                   {"on the spot",
                    1,
                    30,
                    0,
                    {{0, Channel::Translation, {0, 0.5, 1}, {{0, 0, 0, 0}, {0.1F, 0, 0, 0}, {0.005F, 0, 0, 0}}},
                     {0, Channel::Rotation, {0, 1}, {to_track_value(no_rotation), turned}}}}};
    model.rest_bounds = {{0, 0, 0}, {0, 1, 0}};
    return make_library(std::make_shared<const Model>(model));
}

BoneTransform root_when(const Program& program, double time) {
    LocalPose pose;
    play(program, *quarter_circle_and_line(), time, pose);
    return pose.bones[0];
}

TEST(Heading, ATurningWalkWalksACircle) {
    const Program program{.clip = 0, .timing = {.loop = LoopMode::Loop}, .carries_heading = true};
    EXPECT_TRUE(near(root_when(program, 2).translation, {4, 0, 0}));
    EXPECT_TRUE(near(root_when(program, 2.5).translation, {3, 0, -1}));
    EXPECT_TRUE(near(root_when(program, 2).rotation * glm::vec3(0, 0, 1), {0, 0, -1}));
    EXPECT_TRUE(near(root_when(program, 4).translation, {0, 0, 0}));
}

TEST(Heading, AStepGoesOnTheWayThatTheLastOneFaced) {
    const Program program{
        .clip = 0, .sequence = {{1, {1, 1, LoopMode::Loop}, Transition::Cut}}, .carries_heading = true};
    EXPECT_TRUE(near(root_when(program, 3.5).translation, {4.5F, 0, 2}));
    EXPECT_TRUE(near(root_when(program, 3.5).rotation * glm::vec3(0, 0, 1), {1, 0, 0}));
}

TEST(Heading, AProgramThatDoesNotAskForItPlaysAsInTheFirstRelease) {
    const Program looped{.clip = 0, .timing = {.loop = LoopMode::Loop}};
    EXPECT_TRUE(near(root_when(looped, 2.5).translation, {5, 0, 5}));
    EXPECT_TRUE(near(root_when(looped, 2.5).rotation * glm::vec3(0, 0, 1), glm::normalize(glm::vec3(1, 0, 1))));
    const Program stepped{.clip = 0, .sequence = {{1, {1, 1, LoopMode::Loop}, Transition::Cut}}};
    EXPECT_TRUE(near(root_when(stepped, 3.5).translation, {2, 0, 4.5F}));
    EXPECT_TRUE(near(root_when(stepped, 3.5).rotation * glm::vec3(0, 0, 1), {0, 0, 1}));
}

TEST(Heading, ATurnOnTheSpotIsTravelOnlyWithIt) {
    Program program{.clip = 2, .timing = {.loop = LoopMode::Loop}};
    EXPECT_EQ(quarter_circle_and_line()->clips[2].travel.bone, none);
    EXPECT_TRUE(near(root_when(program, 2.5).translation, {0.1F, 0, 0}));
    program.carries_heading = true;
    EXPECT_TRUE(near(root_when(program, 2).rotation * glm::vec3(0, 0, 1), {0, 0, -1}));
}

TEST(Heading, IsNotTheTurnOfTheHipsInAStride) {
    MadeHumanoid made({.has_fingers = false});
    made.add_clip("half a stride", 0.1, [](float time) {
        return Gesture{{{0, glm::angleAxis(2 * time, glm::vec3(0, 1, 0))},
                        {role_of(retarget::Part::UpperLeg), glm::angleAxis(-6 * time, glm::vec3(1, 0, 0))}},
                       {0, 0, 5 * time}};
    });
    const Travel travel = make_library(std::make_shared<const Model>(made.model))->clips[0].turning_travel;
    EXPECT_NE(travel.bone, none);
    EXPECT_EQ(travel.turn_radians, 0);
}

} // namespace
} // namespace rigscope
