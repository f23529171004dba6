// Reviewing clips: choosing and naming them, and what the camera, the grid and looping layers do while they play.
#include "clips/labels.h"
#include "scene/curves.h"
#include "scene/evaluate.h"
#include "scene/laps.h"
#include "scene/staging.h"
#include "support/desk.h"

namespace rigscope {
namespace {

using testing::ElementsAre;

/// Legs of 10 units that hang from the origin at rest. For 4 s the hips are 10 up, and go 20 a second along x while
/// they sway twice a second along z, and along a bend of this depth.
std::string captured_walk(double bend) {
    std::string text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                       "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                       "JOINT Foot\n{\nOFFSET 0 -10 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                       "End Site\n{\nOFFSET 1 0 0\n}\n}\n}\nMOTION\nFrames: 161\nFrame Time: 0.025\n";
    for (int frame = 0; frame <= 160; ++frame) {
        const double turn = glm::pi<double>() * frame / 160;
        text += std::format("{} 10 {:.4f} 0 0 0 0 0 0\n", frame / 2.0, std::sin(16 * turn) + bend * std::sin(turn));
    }
    return text;
}

struct WatchedWalk : WindowDesk {
    void open_walk(double bend = 0) {
        write("walk.bvh", captured_walk(bend));
        run("open walk.bvh\ncamera 0,5,0 40 0 0");
    }
    glm::vec3 target() { return scene().camera.target; }
};

TEST_F(WindowDesk, OpeningAndChoosingPlayAtOnce) {
    EXPECT_TRUE(view().clock.playing);
    run("time 0.5");
    EXPECT_FALSE(view().clock.playing);
    run("clip Wave");
    EXPECT_EQ(view().clock, (Clock{0, true}));
}

TEST_F(ScriptDesk, SteppingThroughClipsGoesRoundAndDoesNotPlay) {
    std::vector<std::string> seen;
    for (const char* direction : {"back", "on", "on", "back"}) {
        run(std::format("step-clip {}", direction));
        seen.push_back(playing());
    }
    EXPECT_THAT(seen, ElementsAre("Wave", "Walk", "Wave", "Walk"));
    EXPECT_FALSE(view().clock.playing);
}

TEST_F(ScriptDesk, ABorrowedClipWithAStockNameGoesByItsFile) {
    write("Jump High.x", rig_text(doll_bones(), {"Take_001"}));
    write("both.x", rig_text(doll_bones(), {"Take_002", "Bow"}));
    run("animation 'Jump High.x' both.x");
    const ClipLibrary& library = *instance().library;
    EXPECT_EQ(library.clips[2].label, "Jump High");
    EXPECT_EQ(library.clips[3].label, "Take_002");
    EXPECT_THAT(clips_matching(library, "high JU"), ElementsAre(2));
    for (const char* line : {"clip\nclip 'Jump High'", "clip\nclip Take_001"}) {
        run(line);
        EXPECT_EQ(playing(), "Take_001");
        EXPECT_THAT(saved_text(), testing::HasSubstr("Take_001"));
    }
}

TEST_F(WatchedWalk, TheCameraKeepsUpWithoutSwayAndKeepsAPan) {
    open_walk();
    session().advance(1.125); // at the widest of a sway
    EXPECT_LT(glm::distance(target(), {22.5, 5, 0}), 1e-2);
    run("camera 20,8,3 40 0 0\ntime 2.125");
    EXPECT_LT(glm::distance(target(), {40, 8, 3}), 1e-2);
    run("keep-up off\ntime 3");
    EXPECT_LT(glm::distance(target(), {40, 8, 3}), 1e-2);
}

TEST_F(WatchedWalk, AWanderingPathIsFollowedSmoothly) {
    open_walk(20);
    for (const double time : {1.875, 2.0, 2.125}) {
        run(std::format("time {}", time));
        EXPECT_NEAR(target().x, 20 * time, 0.01);
        EXPECT_NEAR(target().z, 19.4, 0.2); // the sway alone is 1 each way
    }
}

TEST_F(WatchedWalk, AScriptAndASavedSceneKeepTheCameraThatWasSeen) {
    open_walk();
    run("time 2\nsave seen.rigscope");
    const glm::vec3 seen = target();
    const std::string repeated = script();
    run("open seen.rigscope\ntime 3");
    EXPECT_EQ(target(), seen);
    std::filesystem::remove(path("seen.rigscope"));
    restart(false);
    run(repeated);
    EXPECT_LT(glm::distance(target(), seen), 1e-3);
}

TEST_F(WatchedWalk, FramingLeavesRoomToMove) {
    open_walk();
    run("frame-all");
    const float roomy = view().camera.distance;
    run("keep-up off\nplay off\nframe-all");
    const float tight = view().camera.distance;
    EXPECT_NEAR(roomy / tight, 1.25, 1e-4);
    run("play on\nframe-all");
    EXPECT_NEAR(view().camera.distance / tight, 1.12, 1e-4);
}

TEST_F(WatchedWalk, TheGridIsUnderTheFeet) {
    open_walk();
    EXPECT_EQ(grid_height(scene()), 0);
    run("clip");
    EXPECT_EQ(grid_height(scene()), -10);
}

TEST(Framing, LeavesOutCamerasLightsAndTheirTargets) {
    for (const BoneKind kind : {BoneKind::Joint, BoneKind::Empty}) {
        Scene scene;
        add_instance(scene, instance_of(model_of({{.name = "Eye", .kind = BoneKind::Camera},
                                                  {.name = "Sky"},
                                                  {.name = "Sky.Target"},
                                                  {.name = "Lamp", .kind = BoneKind::Light},
                                                  {.name = "Hips", .kind = kind, .rest = {.translation = {0, 1, 0}}},
                                                  {.name = "Nub", .parent = 4, .rest = {.translation = {0, 1, 0}}}})));
        EXPECT_THAT(framed_points(scene, evaluate(scene)), ElementsAre(glm::vec3(0, 1, 0), glm::vec3(0, 2, 0)));
    }
}

TEST_F(WindowDesk, ALayerRunsOnWhenTheTimelineWrapsUntilItIsPaused) {
    run("layer Wave loop\nset layers.0.speed=1.25");
    const int head = bone("head");
    const auto reach = [&] { return session().poses()[0].local.bones[head].translation.x; };
    session().advance(0.99);
    const float before = reach();
    session().advance(0.02);
    EXPECT_NEAR(view().clock.time_seconds, 0.01, 1e-6);
    EXPECT_NEAR(reach() - before, 4 * 1.25 * 0.02, 1e-3);
    run("play off");
    EXPECT_EQ(reach(), evaluate(scene())[0].local.bones[head].translation.x);
}

TEST(Laps, CyclesAreMarkedInsideTheRange) {
    EXPECT_THAT(cycle_times({0.25, 2, LoopMode::Loop}, 1, {0.25, 1.75}, 9), ElementsAre(0.75, 1.25));
    EXPECT_THAT(cycle_times({0, 1, LoopMode::Once}, 1, {0, 5}, 9), ElementsAre());
    EXPECT_THAT(cycle_times({0, 1, LoopMode::Loop}, 1e-9, {0, 5}, 9), ElementsAre());
}

TEST(CurveScales, AreRoundAndNeverMagnifyNoise) {
    const CurveScale turn = scale_for(std::array{glm::vec3(-33, 0, 41)}, CurveKind::Rotation, 1);
    EXPECT_EQ(std::pair(turn.low, turn.high), std::pair(-40.0F, 50.0F));
    const CurveScale size = scale_for(std::array{glm::vec3(1, 1, 1.000001)}, CurveKind::Scale, 1);
    EXPECT_NEAR(size.low, 0.9, 1e-5);
    EXPECT_NEAR(size.high, 1.1, 1e-5);
}

} // namespace
} // namespace rigscope
