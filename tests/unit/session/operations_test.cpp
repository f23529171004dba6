#include "session/history.h"
#include "session/operation.h"
#include "support/desk.h"

namespace rigscope {
namespace {

TEST(OperationTable, HasUniqueNamesThatTheManualLists) {
    const std::string manual = data_file("../../docs/scripts.md");
    std::set<std::string_view> names;
    for (const OperationGroup& group : operation_groups()) {
        for (const Operation& operation : group.operations) {
            EXPECT_TRUE(names.insert(operation.name).second) << operation.name;
            EXPECT_THAT(manual, HasSubstr(std::format("`{}`", operation.name)));
        }
    }
}

TEST(OperationTable, FindsAnyCaseAndSuggestsTheNearest) {
    EXPECT_EQ(find_operation("--Rotate").value()->name, "rotate");
    EXPECT_THAT(find_operation("rotat").error().message, HasSubstr("rotate"));
}

using Operations = ScriptDesk;

TEST_F(Operations, RefuseBadWordsByName) {
    EXPECT_THAT(refusal("rotate hed=y:10"), HasSubstr("hed"));
    EXPECT_THAT(refusal("rotate"), HasSubstr("BONE=AXIS:DEGREES"));
    EXPECT_THAT(refusal("time soon"), HasSubstr("soon"));
    EXPECT_THAT(refusal("undo twice"), HasSubstr("twice"));
    EXPECT_THAT(refusal("set leens=off"), HasSubstr("leens"));
    EXPECT_THAT(refusal("set layers.0.weight=1"), HasSubstr("layers"));
    run("close");
    EXPECT_THAT(refusal("clip Walk"), HasSubstr("nothing is open"));
}

TEST_F(Operations, TurnABoneAboutItsPivot) {
    run("rotate neck=z:45\nrotate neck=z:45");
    EXPECT_LT(glm::distance(world_point(session().poses()[0], bone("head")),
                            world_point(session().poses()[0], bone("neck")) + glm::vec3(-1, 0, 0)),
              1e-5);
    run("limits neck -10,-10,-10 10,10,10\nedit neck local.turn=0,0,80");
    EXPECT_FLOAT_EQ(turn_of("neck").z, 10);
}

TEST_F(Operations, LeaveTheViewOutOfUndo) {
    run("hide head\nskeleton\nselect neck\nview top\ntime 0.5\nundo");
    EXPECT_THAT(setup().hidden, IsEmpty());
    EXPECT_TRUE(scene().display.skeleton);
    EXPECT_EQ(scene().selected_bone, bone("neck"));
    EXPECT_EQ(scene().camera.pitch_degrees, 90);
    EXPECT_EQ(refusal("undo"), "there is nothing to undo");
}

TEST_F(Operations, KeepTheLatestUndoSteps) {
    for (size_t step = 0; step < DocumentHistory::most_steps + 5; ++step)
        run(std::format("set position={},0,0", step + 1));
    while (session().can_undo())
        run("undo");
    EXPECT_EQ(entry().position.x, 5);
}

TEST_F(Operations, ShareUnchangedInstancesBetweenSteps) {
    run("copies 3");
    const Document before = document();
    run("instance 1\nhide head");
    EXPECT_TRUE(document().instances[0].shares_with(before.instances[0]));
    EXPECT_FALSE(document().instances[1].shares_with(before.instances[1]));
}

TEST_F(Operations, ReloadWithoutTouchingTheDocumentOrItsHistory) {
    run("copies 3\nrotate head=x:10\nhide neck\nundo");
    const Document before = document();
    write("doll.x", rig_text({"body", "body/extra", "body/neck", "body/neck/head"}));
    loaded.clear();
    run("reload");
    EXPECT_THAT(loaded, ElementsAre("doll.x"));
    EXPECT_TRUE(document().instances[0].shares_with(before.instances[0]));
    EXPECT_THAT(setup().edits, ElementsAre(testing::Key(3)));
    run("redo");
    EXPECT_THAT(setup().hidden, ElementsAre(2));
}

TEST_F(Operations, KeepTheOldSceneWhenALoadFails) {
    run("rotate head=x:10");
    write("bad.x", "damaged");
    EXPECT_THAT(refusal("open bad.x"), HasSubstr("bad.x"));
    write("doll.x", "damaged");
    EXPECT_THAT(refusal("reload"), HasSubstr("doll.x"));
    EXPECT_FLOAT_EQ(turn_of("head").x, 10);
}

TEST_F(Operations, KeepABorrowedClipWhileOtherFilesComeAndGo) {
    write("a.x", rig_text(doll_bones(), {"Jump"}));
    write("b.x", rig_text(doll_bones(), {"Jump"}));
    run("animation a.x b.x\nclip-index 3\nremove-animation a.x");
    EXPECT_EQ(setup().program.clip, 2);
    run("remove-animation b.x");
    EXPECT_EQ(setup().program.clip, none);
}

TEST_F(Operations, RemoveATargetWithItsDriversAlone) {
    run("aim neck,head=1,2,3\naim arm_l,arm_l/hand=4,5,6\nremove targets.0");
    ASSERT_THAT(setup().drivers.aims, SizeIs(1));
    EXPECT_EQ(setup().drivers.aims[0].yaw_bone, bone("arm_l"));
    EXPECT_EQ(setup().drivers.aims[0].target, 0);
}

TEST_F(Operations, LeaveAnAttachmentWhereItIsWhenItsCarrierGoes) {
    run("rotate neck=z:90\nadd-model crate.x\nattach 0 head");
    const glm::vec3 before = world_point(session().poses()[1], 1);
    run("remove-instance 0");
    EXPECT_LT(glm::distance(world_point(session().poses()[0], 1), before), 1e-4);
}

TEST_F(Operations, DrawEachFrameAtItsTime) {
    run("clip Walk\nsequence\nframes 3\nrender walk.png");
    ASSERT_THAT(pictures, SizeIs(3));
    EXPECT_DOUBLE_EQ(pictures[1].time_seconds, 0.5);
    EXPECT_TRUE(exists("walk-0002.png"));
}

TEST_F(Operations, NeverWriteOverAModel) {
    EXPECT_THAT(refusal("save-script doll.x"), HasSubstr("doll.x"));
    EXPECT_THAT(refusal("save-takes doll.x"), HasSubstr("doll.x"));
    EXPECT_EQ(read("doll.x"), doll_text());
}

using AttendedOperations = WindowDesk;

TEST_F(AttendedOperations, CancelALoad) {
    held = {"crate.x"};
    start("open crate.x");
    EXPECT_EQ(session().progress().value().file, path("crate.x"));
    session().cancel();
    EXPECT_TRUE(outcome().cancelled);
    EXPECT_EQ(session().main_file(), path("doll.x"));
}

TEST_F(AttendedOperations, KeepADroppedEnvironmentForTheNextModel) {
    write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
    run("drop sky.hdr\nopen crate.x\nsave a.rigscope");
    EXPECT_EQ(scene().environment->at(0, 0), glm::vec3(1));
    write("sky.hdr", "damaged");
    EXPECT_THAT(warnings_of(run("open a.rigscope")), HasSubstr("sky.hdr"));
    EXPECT_EQ(view().environment, path("sky.hdr"));
}

TEST_F(AttendedOperations, CountLookingAsNoWork) {
    run("clip Wave\nground none\nskeleton\ntime 0.5");
    EXPECT_FALSE(session().has_unsaved_work());
    run("hide head");
    EXPECT_TRUE(session().has_unsaved_work());
    run("undo");
    EXPECT_FALSE(session().has_unsaved_work());
}

TEST_F(AttendedOperations, ReloadAFileThatHasChanged) {
    wait();
    write("doll.x", rig_text(doll_bones(), {"Walk", "Wave", "Jump"}));
    const std::vector<Outcome> ended = wait();
    ASSERT_THAT(ended, SizeIs(1));
    EXPECT_EQ(ended[0].status, "Reloaded doll.x");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Jump"));
}

} // namespace
} // namespace rigscope
