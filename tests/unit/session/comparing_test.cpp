#include "export/bvh.h"
#include "scene/comparison.h"
#include "support/desk.h"
#include "support/humanoids.h"
#include "support/near.h"

namespace rigscope {
namespace {

/// doll.x, and two exports of it. In the later one, Wave carries the head 3 units where it went 4. All have a mesh on
/// it.
struct ComparingDesk : ScriptDesk {
    ComparingDesk() {
        std::string text = doll_text();
        text.insert(text.find('\n', text.find("Frame head")), "Mesh face { 3; 0;0;0;, 1;0;0;, 0;1;1;; 1; 3;0,2,1;; }");
        write("doll.x", text);
        write("same.x", text);
        write("later.x", text.replace(text.rfind("30;3;4"), 6, "30;3;3"));
        run("open doll.x");
    }

    const InstanceSetup& compared() { return scene().instances.at(compared_instance(scene())).setup; }
    std::string largest() { return run("largest-difference").answer; }
};

TEST_F(ComparingDesk, FindsTheBoneAndTheFrameOfASpoiltKeyAndGoesThere) {
    for (const float radians : {0.0F, glm::radians(40.0F)}) {
        MadeHumanoid made({.has_fingers = false});
        made.add_clip("", 1, [&](float time) {
            const float spoilt = std::lround(time * 30) == 17 ? radians : 0;
            return Gesture{{{role_of(retarget::Part::LowerArm), glm::angleAxis(spoilt - time, glm::vec3(0, 1, 0))}}};
        });
        write(radians == 0 ? "good.bvh" : "bad.bvh", write_bvh(made.model, "a.bvh").value().files[0].bytes);
    }
    run("open good.bvh\nclip-index 0\ncompare-file bad.bvh");
    const std::string overlaid = largest();
    EXPECT_THAT(overlaid, testing::AllOf(HasSubstr("'leftLowerArm' at frame 17: 0 m"), HasSubstr("40.0°")));
    EXPECT_NEAR(view().clock.time_seconds, 17 / 30.0, 1e-4);
    EXPECT_EQ(scene().selected_bone, bone("leftLowerArm"));
    run("compare-as beside");
    EXPECT_GT(compared().placement.translation.x, 1);
    EXPECT_EQ(largest(), overlaid);
}

TEST_F(ComparingDesk, AnotherExportFollowsTheOriginalsClipAndPlace) {
    run("clip Walk\ncompare-file later.x");
    EXPECT_EQ(largest(), "No bone differs");
    run("clip Wave\nset position=5,0,0 scale=2,2,2 in_place=on");
    EXPECT_EQ(largest(), std::format("'head' at frame 30: {:g} m and 0.0°", 2 * meters_per_unit(scene())));
    EXPECT_EQ(compared().placement, setup().placement);
    EXPECT_TRUE(compared().program.in_place);
    run("undo\nundo");
    EXPECT_EQ(compared().program, setup().program);
    EXPECT_EQ(compared().placement, BoneTransform{});
}

TEST_F(ComparingDesk, AnotherExportFollowsAClipThatHasJustBeenBorrowed) {
    write("jump.x", rig_text(doll_bones(), {"Wave2", "Jump"}));
    write("lender.x", rig_text(doll_bones(), {"Jump"}));
    restart(true);
    run("open doll.x\ncompare-file jump.x\nanimation lender.x");
    EXPECT_EQ(playing(), "Jump");
    EXPECT_EQ(compared().program.clip, 1);
}

TEST_F(ComparingDesk, AnExportInOtherAxesAndUnitsIsTheSame) {
    std::filesystem::copy_file(sample_path("robot.fbx"), path("robot.fbx"));
    run("open robot.fbx\nonly-clip Walk\npreset unreal\nexport other.fbx\nclip Walk\ncompare-file other.fbx");
    ASSERT_NE(scene().instances[1].model->source.meters_per_unit, 1);
    EXPECT_EQ(largest(), "No bone differs");
    run("compare Wave");
    EXPECT_EQ(document().instances.size(), 2);
    EXPECT_THAT(largest(), HasSubstr("_r' at frame"));
}

TEST_F(ComparingDesk, IsSavedButNotExportedAndEndsWithoutATrace) {
    run("clip Walk");
    const Document before = document();
    run("compare Wave\ncompare-as beside\ninstance 1\nend-comparison");
    EXPECT_TRUE(document() == before);
    run("undo\nsave both.rigscope\nopen both.rigscope");
    EXPECT_EQ(compared().compared, Compared::Beside);
    EXPECT_THAT(warnings_of(run("export out.glb")), HasSubstr("compared with was left out"));
    EXPECT_EQ(import_model(path("out.glb")).value().placements.size(), 2);
    run("remove-instance 0");
    EXPECT_EQ(entry().compared, Compared::No);
}

TEST_F(ComparingDesk, RefusesWhatCannotBeCompared) {
    EXPECT_THAT(refusal("largest-difference"), HasSubstr("nothing is being compared"));
    EXPECT_THAT(refusal("compare Wlak"), HasSubstr("'Walk'"));
    EXPECT_THAT(refusal("compare-file same.x Wlak"), HasSubstr("same.x: "));
    EXPECT_THAT(refusal("compare-file crate.x"), HasSubstr("crate.x: it has none of the bones of doll.x"));
    EXPECT_THAT(refusal("compare-file absent.x"), HasSubstr("absent.x"));
}

TEST_F(WindowDesk, ADroppedExportCanBeCompared) {
    write("later.x", doll_text());
    start("drop later.x");
    answer("compare");
    EXPECT_TRUE(outcome().result);
    EXPECT_EQ(compared_instance(scene()), 1);
    EXPECT_THAT(script(), HasSubstr("compare-file later.x"));
}

} // namespace
} // namespace rigscope
