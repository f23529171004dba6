#include "document/humanoid_of.h"
#include "document/open.h"
#include "export/bvh.h"
#include "support/desk.h"
#include "support/humanoids.h"
#include "support/near.h"

namespace rigscope {
namespace {

/// The sample robot, and a folder of two captures by another humanoid.
struct RetargetDesk : testing::Test, Desk {
    RetargetDesk() : Desk(false) {
        for (const unsigned seed : {1U, 2U}) {
            MadeHumanoid made({.has_fingers = false, .leg = 90});
            made.add_clip("", 0.2, [&](float) { return random_gesture(seed); });
            write(std::format("captures/take{}.bvh", seed), write_bvh(made.model, "a.bvh").value().files[0].bytes);
        }
        std::filesystem::copy_file(sample_path("robot.fbx"), path("robot.fbx"));
        run("open robot.fbx");
    }

    glm::vec3 place(std::string_view name) { return session().poses()[0].world.pivots[bone(name)]; }
    const Fitting& fitting(size_t file) { return instance().library->fittings.at(file); }
};

TEST_F(RetargetDesk, ADroppedCaptureIsFittedAndOnlyASceneOfTheFirstReleaseIsNot) {
    run("drop captures/take1.bvh");
    EXPECT_EQ(fitting(0).method, FitMethod::Humanoid);
    write("old.rigscope",
          R"({"version": 1, "instances": [{"model": "robot.fbx", "animations": [{"file": "captures/take1.bvh"}]}]})");
    run("open old.rigscope");
    EXPECT_EQ(fitting(0).method, FitMethod::Copied);
    run("retarget auto");
    EXPECT_EQ(fitting(0).method, FitMethod::Humanoid);
}

TEST_F(RetargetDesk, NewWorkCarriesTheHeadingAndWhatTheFirstReleaseMadeDoesNot) {
    write("curve.bvh", "HIERARCHY\nROOT hips { OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Yrotation\n"
                       "End Site { OFFSET 0 1 0 } }\nMOTION\nFrames: 3\nFrame Time: 0.5\n"
                       "0 0 0 0\n1 0 2 45\n3 0 3 90\n");
    run("open curve.bvh\nsave new.rigscope");
    ASSERT_NE(instance().library->clips[0].turning_travel.turn_radians, 0);
    EXPECT_TRUE(setup().program.carries_heading);
    EXPECT_TRUE(open_scene(path("new.rigscope")).value().instances[0].setup.program.carries_heading);
    EXPECT_FALSE(open_scene(path("curve.bvh")).value().instances[0].setup.program.carries_heading);

    write("old.rigscope", R"({"version": 1, "instances": [{"model": "curve.bvh"}]})");
    run("open old.rigscope\nduplicate");
    EXPECT_FALSE(setup().program.carries_heading);
    EXPECT_THAT(saved_text(), HasSubstr("\"version\": 1"));
    run("add-model crate.x");
    EXPECT_TRUE(setup().program.carries_heading);
}

TEST_F(RetargetDesk, ASceneWithoutATurningClipIsStillOneForTheFirstRelease) {
    run("save plain.rigscope\nopen plain.rigscope");
    EXPECT_THAT(read("plain.rigscope"), HasSubstr("\"version\": 1"));
    EXPECT_TRUE(setup().program.carries_heading);
    EXPECT_FALSE(session().has_unsaved_work());
    EXPECT_FALSE(open_scene(path("plain.rigscope")).value().instances[0].setup.program.carries_heading);
}

TEST_F(RetargetDesk, CorrectionsAreSavedUndoneAndRefusedIfWrong) {
    run("animation captures/take1.bvh\nclip take1");
    const glm::vec3 hand = place("hand_r");
    run("arm-spacing 20\nfoot-ik off\njoint neck\njoint HEAD neck\nsave kept.rigscope");
    const glm::vec3 spaced = place("hand_r");
    EXPECT_FALSE(near(spaced, hand, 0.01F));
    run("undo\nundo\nundo\nundo");
    EXPECT_EQ(place("hand_r"), hand);
    run("open kept.rigscope");
    EXPECT_EQ(place("hand_r"), spaced);
    EXPECT_EQ(humanoid_of(instance())(retarget::Part::Head), bone("neck"));
    run("reset-joints");
    EXPECT_EQ(humanoid_of(instance())(retarget::Part::Head), bone("head"));

    EXPECT_THAT(refusal("joint lefthnd hand_l"), HasSubstr("the nearest: 'leftHand'"));
    EXPECT_THAT(refusal("source-joint captures/take1.bvh head nothing"), HasSubstr("take1.bvh"));
    EXPECT_THAT(refusal("source-joint captures/take2.bvh head head"), HasSubstr("borrows no clips"));
}

TEST_F(RetargetDesk, ACorrectionOfOneCaptureHoldsForItsWholeFolder) {
    run("animation captures/take1.bvh\nsource-joint captures/take1.bvh leftToes\nanimation captures");
    EXPECT_EQ(fitting(1).humanoid(retarget::Part::Toes), none);
    run("reset-joints captures/take2.bvh");
    EXPECT_NE(fitting(0).humanoid(retarget::Part::Toes), none);
}

TEST_F(RetargetDesk, ARetargetedClipIsCutAndMirroredLikeAnyOther) {
    run("animation captures/take1.bvh\nclip take1\ncut Part 1 3");
    run("clip Part");
    const glm::vec3 hand = place("hand_l");
    run("mirror Part\nsave kept.rigscope\nopen kept.rigscope");
    EXPECT_EQ(playing(), "Part mirrored");
    EXPECT_TRUE(near(place("hand_r"), hand * glm::vec3(-1, 1, 1), 0.01F));
    run("remove-mirror 'Part mirrored'");
    EXPECT_EQ(playing(), "Part");

    run("mirror take1\nremove-animation captures/take1.bvh");
    EXPECT_THAT(entry().files.mirrored, IsEmpty());
    EXPECT_EQ(playing(), "");
}

} // namespace
} // namespace rigscope
