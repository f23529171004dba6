#include "export/flatten.h"
#include "support/desk.h"
#include "support/near.h"

namespace rigscope {
namespace {

/// The doll's clips move its head from x = 0 to 4 in 30 frames.
struct Keying : ScriptDesk {
    BoneTransform local_at(double frame, std::string_view name) {
        run(std::format("frame {}", frame));
        return session().poses()[scene().active].local.bones[bone(name)];
    }
    /// About y.
    float degrees_at(double frame, std::string_view name) {
        const glm::quat turn = local_at(frame, name).rotation;
        return glm::degrees(std::remainder(2 * std::atan2(turn.y, turn.w), glm::two_pi<float>()));
    }
    float head_x_at(double frame) { return local_at(frame, "head").translation.x; }
    std::vector<std::string> events() {
        std::vector<std::string> words;
        for (const ClipEvent& event : instance().clip()->events)
            words.push_back(std::format("{:g}:{}", instance().clip()->frame_at(event.time_seconds), event.name));
        return words;
    }
};

TEST_F(Keying, ANewClipComesLastAndGrowsToItsLastKey) {
    run("cut Step 0 10\nnew-clip Nod\nkey 0:neck=y:0\nkey 20:neck=y:40");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Step", "Nod"));
    EXPECT_DOUBLE_EQ(instance().clip()->last_frame(), 20);
    EXPECT_NEAR(degrees_at(5, "neck"), 6.25, 1e-3);
    EXPECT_NEAR(degrees_at(10, "neck"), 20, 1e-3);
    run("ease-keys 0 0 linear");
    EXPECT_NEAR(degrees_at(5, "neck"), 10, 1e-3);
    run("ease-keys 0 20 stepped neck");
    EXPECT_NEAR(degrees_at(19.9, "neck"), 0, 1e-3);
    EXPECT_NEAR(degrees_at(20, "neck"), 40, 1e-3);
    EXPECT_THAT(refusal("cut Part 0 5"), HasSubstr("made here"));
    run("revert-clip");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Step"));
}

TEST_F(Keying, TurnsAWheelMoreThanOnce) {
    run("new-clip Roll\nkey 0:neck=y:0\nkey 8:neck=y:720\nease-keys 0 8 linear");
    EXPECT_NEAR(degrees_at(1, "neck"), 90, 1e-2);
    EXPECT_NEAR(degrees_at(6.5, "neck"), -135, 1e-2);
}

TEST_F(Keying, RefusesByName) {
    EXPECT_THAT(refusal("key 3:neck=y:40"), HasSubstr("no clip is chosen"));
    run("clip Walk");
    EXPECT_THAT(refusal("key 3:nek=y:40"), HasSubstr("'nek'"));
    for (const char* frame : {"three", "nan", "inf", ""})
        EXPECT_THAT(refusal(std::format("key {}:neck=y:40", frame)), HasSubstr(std::format("frame '{}'", frame)));
    EXPECT_THAT(refusal("new-clip Wave"), HasSubstr("'Wave' already"));
    EXPECT_THAT(refusal("move-keys 0 30 5"), HasSubstr("no such key"));
    EXPECT_THAT(refusal("smooth 40 50"), HasSubstr("outside 'Walk'"));
    EXPECT_THAT(refusal("pin-foot 0 5 body"), HasSubstr("'body' has no leg"));
    EXPECT_THAT(refusal("remove-event 3:step"), HasSubstr("no event 'step'"));
    EXPECT_THAT(warnings_of(run("key 99:neck=y:40")), HasSubstr("frame 99 lies outside 'Walk'"));
}

TEST_F(Keying, APoseBecomesKeysAndStaysAsItLooks) {
    run("clip Walk\nset rotation=0,70,0\nkey 0:head=x:10\nframe 12");
    run("rotate head=z:30:world\nedit neck parent.move=1,2,3 scale=2,2,2");
    const WorldPose posed = session().poses()[0].world;
    EXPECT_EQ(run("set-key").status, "Set 2 keys at frame 12");
    EXPECT_THAT(entry().edits, IsEmpty());
    EXPECT_TRUE(near(session().poses()[0].world.bone_to_world[bone("head")], posed.bone_to_world[bone("head")]));
    run("frame 20\nzero-key");
    EXPECT_TRUE(near(local_at(25, "neck").scale, glm::vec3(1)));
}

TEST_F(Keying, AMorphsKeyIsAnOffsetToo) {
    write("robot.fbx", data_file("../../assets/samples/robot.fbx"));
    run("open robot.fbx\nnew-clip Blink 10\nkey-morph 0 blink 0\nframe 4\nmorph blink 0.75\nset-key");
    run("move-keys 4 4 4 morph:blink\nframe 4");
    EXPECT_THAT(entry().morph_weights, IsEmpty());
    EXPECT_NEAR(session().poses()[0].local.morph_weights.at(0), 0.375, 1e-6);
}

TEST_F(Keying, AutoKeyMakesOneKeyAndOneStepOfADrag) {
    run("clip Walk\nauto-key\nframe 7");
    session().begin_step();
    run("edit neck local.turn=0,10,0\nedit neck local.turn=0,25,0");
    session().end_step();
    EXPECT_THAT(entry().edits, IsEmpty());
    EXPECT_NEAR(degrees_at(7, "neck"), 25, 1e-3);
    run("rotate neck=y:5");
    EXPECT_NEAR(degrees_at(7, "neck"), 30, 1e-3);
    EXPECT_THAT(script(), testing::AllOf(HasSubstr("set-key"), Not(HasSubstr("auto-key"))));
    run("undo\nundo");
    EXPECT_THAT(entry().revisions, IsEmpty());
    EXPECT_THAT(entry().edits, IsEmpty());
}

TEST_F(Keying, KeysAreCopiedSpreadAndDeleted) {
    run("clip Walk\nkey-bone 2 neck\nkey 4:neck=y:40\nkey-bone 6 neck\nkey 4:body=y:10");
    run("copy-keys 2 6 10 neck\nretime-keys 12 16 20 neck\ndelete-keys 4 4 neck");
    EXPECT_NEAR(degrees_at(4, "neck"), 0, 1e-3);
    EXPECT_NEAR(degrees_at(16, "neck"), 40, 1e-3);
    EXPECT_NEAR(degrees_at(20, "neck"), 0, 1e-3);
    EXPECT_NEAR(degrees_at(4, "body"), 10, 1e-3);
    run("delete-keys 0 30");
    EXPECT_THAT(entry().revisions, IsEmpty());
}

TEST_F(Keying, RetimingCarriesKeysAndEventsAlong) {
    run("clip Walk\nkey-bone 9 neck\nkey 12:neck=y:40\nkey-bone 15 neck\nevent 12:nod\nevent 3:early");
    run("trim 6 21");
    EXPECT_THAT(events(), ElementsAre("12:nod"));
    run("retime 30\nreverse-clip");
    EXPECT_DOUBLE_EQ(instance().clip()->duration_seconds, 1);
    EXPECT_NEAR(head_x_at(6), 2.8, 1e-5);
    EXPECT_NEAR(head_x_at(36), 0.8, 1e-5);
    EXPECT_THAT(events(), ElementsAre("24:nod"));
    EXPECT_NEAR(degrees_at(24, "neck"), 40, 1e-3);
    run("key 7:neck=y:5");
    EXPECT_NEAR(degrees_at(7, "neck"), 5, 1e-3);
    run("revert-clip");
    EXPECT_NEAR(head_x_at(30), 4, 1e-5);
}

TEST_F(Keying, CutsMirrorImagesAndCopiesFollowTheClip) {
    run("cut Step 10 20\nmirror Walk\nclip Walk\ncopies 2\nkey 12:neck=y:40\nevent 12:nod\nretime 60");
    EXPECT_EQ(scene().instances[0].library, scene().instances[1].library);
    run("clip Step");
    EXPECT_NEAR(degrees_at(12, "neck"), 40, 1e-3);
    EXPECT_THAT(events(), ElementsAre("12:nod"));
    run("clip 'Walk mirrored'");
    EXPECT_NEAR(degrees_at(24, "neck"), -40, 1e-3);
    EXPECT_THAT(events(), ElementsAre("24:nod"));
}

TEST_F(Keying, LeavesTheComparedFileAsItIs) {
    run("clip Walk\ncompare-file doll.x\nkey 12:neck=y:40");
    EXPECT_THAT(scene().instances.at(0).setup.revisions, SizeIs(1));
    EXPECT_THAT(scene().instances.at(1).setup.revisions, IsEmpty());
}

TEST_F(Keying, OutlastsAReloadASaveAndAFix) {
    run("clip Wave\nkey 12:neck=y:40\nkey-bone 12 head parent.move=0,1,0\nevent '12:a: \"b\"'\nsave doll.rigscope");
    write("doll.x", rig_text({"body", "body/head"}, {"Run", "Wave"}));
    EXPECT_THAT(warnings_of(run("reload")), HasSubstr("'body/neck' (revisions)"));
    run("event 3:meanwhile\nsave");
    write("doll.x", doll_text());
    restart(false);
    run("open doll.rigscope");
    EXPECT_NEAR(degrees_at(12, "neck"), 40, 1e-3);
    EXPECT_THAT(events(), ElementsAre("3:meanwhile", "12:a: \"b\""));
    run("scale 3\nrename-clip Wave=Hello\nrename-bone head=skull");
    EXPECT_NEAR(local_at(12, "skull").translation.y, 6, 1e-5);
}

TEST_F(Keying, EventsGoIntoExportsAndComeBack) {
    run("clip Walk\nevent 15:step\nlayer Wave\nset speed=2 loop=loop");
    const Model flat = flatten(scene()).value().model;
    EXPECT_THAT(flat.clips.back().events, ElementsAre(ClipEvent{"step", 0.25}, ClipEvent{"step", 0.75}));
    run("export out.fbx\nexport listed.json\nexport out.glb");
    EXPECT_THAT(read("listed.json"), HasSubstr("\"frame\": 15.0"));
    EXPECT_EQ(read("out.events.json"), read("listed.json"));

    run("open out.glb\nclip Walk");
    EXPECT_THAT(events(), ElementsAre("15:step"));
    run("event 2:lift\nchange-event 15:step 16:stamp");
    EXPECT_THAT(events(), ElementsAre("2:lift", "16:stamp"));
}

} // namespace
} // namespace rigscope
