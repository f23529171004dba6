#include "scene/lookup.h"
#include "support/allocations.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

LocalPose played(const Program& program, const ClipLibrary& library, double time) {
    LocalPose pose;
    play(program, library, time, pose);
    return pose;
}

/// Two whole clips, and two cuts of a few bones.
SharedLibrary any_library() {
    return make_library(std::make_shared<const Model>(any_rig()),
                        {{.text = "@take first\nA, 0, 40, bone0\n@take second\nB, 10, 60, bone1/*"}});
}

Timing any_timing() {
    return {any_number(-1, 1), any_number(0.5F, 2), static_cast<LoopMode>(any_index(3))};
}

RC_GTEST_PROP(Layers, NeverMoveABoneOutsideTheirMask, ()) {
    const SharedLibrary library = any_library();
    const auto count = library->start_pose.bones.size();
    const Layer layer{any_index(4),
                      any_timing(),
                      any_number(0, 1),
                      any_index(2) == 1,
                      false,
                      false,
                      true,
                      {any_index(count), any_index(count)}};
    const double time = any_number(0, 3);
    const LocalPose under = played({0}, *library, time);
    const LocalPose over = played({.clip = 0, .layers = {layer}}, *library, time);
    for (int bone = 0; bone < static_cast<int>(count); ++bone)
        RC_ASSERT((layer.mask.contains(bone) && library->clips[layer.clip].own_bones[bone] != 0) ||
                  over.bones[bone] == under.bones[bone]);
}

RC_GTEST_PROP(Layers, Weights0And1GiveThePureClips, ()) {
    const SharedLibrary library = any_library();
    const double time = any_number(0, 2);
    const auto layered = [&](const Layer& layer) { return played({.clip = 0, .layers = {layer}}, *library, time); };
    RC_ASSERT(layered({.clip = 1, .weight = 0, .additive = any_index(2) == 1}) == played({0}, *library, time));
    RC_ASSERT(layered({.clip = 1, .weight = 1}) == played({1}, *library, time));
    RC_ASSERT(layered({.clip = 1, .muted = true}) == played({0}, *library, time));
    RC_ASSERT(layered({.clip = 3, .solo = true}) == played({3}, *library, time));
}

RC_GTEST_PROP(Layers, AnAdditiveClipOnItsOwnFirstFrameIsThatClip, ()) {
    const SharedLibrary library = any_library();
    const double time = any_number(0, 2);
    const LocalPose sum =
        played({.clip = 1, .timing = {99}, .layers = {{.clip = 1, .additive = true}}}, *library, time);
    for (size_t bone = 0; bone < sum.bones.size(); ++bone)
        RC_ASSERT(near(to_matrix(sum.bones[bone]), to_matrix(played({1}, *library, time).bones[bone])));
}

/// Its transitions often interrupt each other.
Program any_sequence() {
    Program program{any_index(4)};
    double start = 0;
    for (int step = 0; step < 5; ++step) {
        start += any_number(0.01F, 0.6F);
        program.sequence.push_back({any_index(5) - 1,
                                    {start},
                                    any_index(2) == 0 ? Transition::LeadIn : Transition::CrossFade,
                                    any_number(4, 20)});
    }
    return program;
}

RC_GTEST_PROP(Transitions, AreContinuousWhereTheyBeginEndAndInterrupt, ()) {
    const SharedLibrary library = any_library();
    const Program program = any_sequence();
    for (const Step& step : program.sequence) {
        for (const double moment :
             {step.timing.start_seconds, step.timing.start_seconds + transition_seconds(step, *library)}) {
            const LocalPose before = played(program, *library, moment - 1e-6);
            const LocalPose after = played(program, *library, moment + 1e-6);
            for (size_t bone = 0; bone < before.bones.size(); ++bone)
                RC_ASSERT(near(to_matrix(before.bones[bone]), to_matrix(after.bones[bone]), 1e-3F));
        }
    }
}

RC_GTEST_PROP(Transitions, DependOnlyOnTheTimeAndAllocateNothing, ()) {
    const SharedLibrary library = any_library();
    Program program = any_sequence();
    program.layers = {{1, any_timing(), 0.5F}, {2, any_timing(), 0.5F, true}};
    std::vector<LocalPose> forwards;
    forwards.reserve(60);
    for (int frame = 0; frame < 60; ++frame)
        forwards.push_back(played(program, *library, frame / 20.0));
    LocalPose pose = forwards[0];
    const size_t allocations = allocation_count();
    bool same = true;
    for (int frame = 59; frame >= 0; --frame) {
        play(program, *library, frame / 20.0, pose);
        same &= pose == forwards[frame];
    }
    const size_t made = allocation_count() - allocations;
    RC_ASSERT(same && made == 0);
}

/// One bone. In a second "out" takes it from 0 to 10 along x, and "far" from 100 to 110.
SharedLibrary two_slides(UpAxis up) {
    Model model = model_of({{"hips"}});
    model.source.up = up;
    model.clips = {{"out", 1, 10, 0, {{0, Channel::Translation, {0, 1}, {{0, 0, 0, 0}, {10, 0, 0, 0}}}}},
                   {"far", 1, 10, 0, {{0, Channel::Translation, {0, 1}, {{100, 0, 0, 0}, {110, 0, 0, 0}}}}}};
    return make_library(std::make_shared<const Model>(model));
}

float x_at(const Program& program, double time, UpAxis up = UpAxis::PlusY) {
    return played(program, *two_slides(up), time).bones[0].translation.x;
}

TEST(Transitions, EachKindHalfWayAndAfter) {
    // With x up, the slides are no travel, which a switch would carry on.
    const auto switching = [](Transition kind) { return Program{.clip = 0, .sequence = {{1, {0.2}, kind, 4}}}; };
    EXPECT_FLOAT_EQ(x_at(switching(Transition::Cut), 0.4, UpAxis::PlusX), 102);
    EXPECT_FLOAT_EQ(x_at(switching(Transition::LeadIn), 0.4, UpAxis::PlusX), (2 + 100) / 2.0F);
    EXPECT_FLOAT_EQ(x_at(switching(Transition::LeadIn), 0.7, UpAxis::PlusX), 101);
    EXPECT_FLOAT_EQ(x_at(switching(Transition::CrossFade), 0.4, UpAxis::PlusX), (4 + 102) / 2.0F);
    EXPECT_FLOAT_EQ(x_at(switching(Transition::CrossFade), 0.7, UpAxis::PlusX), 105);
}

TEST(RootMotion, TravelsOnAcrossLoopsOrStaysInPlace) {
    EXPECT_FLOAT_EQ(x_at({.clip = 0, .timing = {.loop = LoopMode::Loop}}, 2.5), 25);
    EXPECT_FLOAT_EQ(x_at({.clip = 0, .timing = {.loop = LoopMode::PingPong}}, 1.25), 7.5);
    EXPECT_FLOAT_EQ(x_at({.clip = 1, .timing = {.loop = LoopMode::Loop}, .in_place = true}, 2.5), 100);
}

TEST(RootMotion, AStepSetsOutFromWhereTheLastOneArrived) {
    for (const Transition transition : {Transition::Cut, Transition::CrossFade}) {
        const Program program{.clip = 0, .timing = {.loop = LoopMode::Loop}, .sequence = {{1, {2.5}, transition}}};
        EXPECT_NEAR(x_at(program, 2.6), 26, 1e-4);
        EXPECT_NEAR(x_at(program, 3.25), 32.5, 1e-4);
    }
}

TEST(RootMotion, AWanderingClipStaysInPlaceToo) {
    Model model = model_of({{"hips"}, {.parent = 0, .rest = {{0, 1, 0}}}});
    model.clips = {{"there and back",
                    2,
                    30,
                    0,
                    {{0, Channel::Translation, {0, 1, 2}, {{1, 0, 0, 0}, {9, 2, 5, 0}, {1, 0, 0, 0}}}}}};
    const SharedLibrary library = make_library(std::make_shared<const Model>(model));
    EXPECT_TRUE(near(played({.clip = 0, .in_place = true}, *library, 1).bones[0].translation, {1, 2, 0}));
}

/// The hips rise by half a bone's length.
Model rising_figure(const std::string& prefix, float length, double meters_per_unit) {
    Model model = model_of({{.name = prefix + "Hips"},
                            {.name = prefix + "Spine", .parent = 0, .rest = {{0, length, 0}}},
                            {.name = prefix + "x" + prefix, .parent = 1}});
    model.source.meters_per_unit = meters_per_unit;
    model.clips = {{"Take 001",
                    1,
                    30,
                    0,
                    {{0, Channel::Translation, {0, 1}, {{0, 0, 0, 0}, {0, length / 2, 0, 0}}},
                     {2, Channel::Scale, {0}, {{2, 2, 2, 0}}}}}};
    return model;
}

TEST(Borrowing, IgnoresNamespacesAllowsForUnitsAndReportsTheRest) {
    const auto model = std::make_shared<const Model>(rising_figure("", 2, 1));
    for (const double stated_unit : {0.01, 1.0}) { // the second file's unit is not what it says
        Model other = rising_figure("mixamorig:", 200, stated_unit);
        other.bones[2].name = "tail";
        BorrowedFile file{"/jump.fbx", {}, std::make_shared<const Model>(other)};
        const SharedLibrary library = make_library(model, {.borrowed = {file}});
        EXPECT_THAT(clip_names(*library), testing::ElementsAre("Take 001", "jump"));
        EXPECT_TRUE(near(played({1}, *library, 1).bones[0].translation, {0, 1, 0}));
        EXPECT_EQ(library->warnings.at(0).message, "jump.fbx: no match in the model for 1 animated bone: tail");

        file.pairs = {{"tail", "x"}};
        const SharedLibrary paired = make_library(model, {.borrowed = {file}});
        EXPECT_TRUE(paired->warnings.empty());
        EXPECT_TRUE(near(played({1}, *paired, 1).bones[2].scale, glm::vec3(2)));
    }
}

} // namespace
} // namespace rigscope
