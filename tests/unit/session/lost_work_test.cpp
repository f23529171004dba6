#include "base/files.h"
#include "os/process.h"
#include "scene/arrange.h"
#include "support/desk.h"
#include "support/system.h"

namespace rigscope {
namespace {

// The ways in which work could be lost, each with a user there.

using SaveOverAnothers = WindowDesk;

TEST_F(SaveOverAnothers, AsksIfTheSceneHasChangedOnDisk) {
    run("save a.rigscope\nrotate head=y:10");
    const std::string theirs = replaced(read("a.rigscope"), "\"grid\"", "\"none\"");
    write("a.rigscope", theirs);

    start("save");
    EXPECT_EQ(asked(), "a.rigscope has changed on disk");
    answer("cancel");
    EXPECT_TRUE(outcome().cancelled);
    EXPECT_EQ(read("a.rigscope"), theirs);
    EXPECT_TRUE(session().has_unsaved_work());

    start("save");
    answer("replace");
    EXPECT_TRUE(outcome().result);
    EXPECT_EQ(read("a.rigscope"), saved_text());
    run("rotate head=y:10\nsave"); // now the file is ours again
}

TEST_F(SaveOverAnothers, AsksOnTheWayOutToo) {
    run("save a.rigscope\nrotate head=y:10");
    write("a.rigscope", "theirs");
    start("quit");
    answer("save");
    answer("save-as");
    pick("b.rigscope");
    EXPECT_TRUE(outcome().quits);
    EXPECT_EQ(read("a.rigscope"), "theirs");
    EXPECT_EQ(read("b.rigscope"), saved_text());
}

TEST_F(SaveOverAnothers, AsksForAnotherNameThoughOneWasJustPicked) {
    run("save a.rigscope");
    write("a.rigscope", "theirs");
    start("save-as");
    pick("a.rigscope");
    answer("save-as");
    pick("b.rigscope");
    EXPECT_TRUE(outcome().result);
    EXPECT_EQ(read("a.rigscope"), "theirs");
}

TEST_F(SaveOverAnothers, AsksBeforeAnyOutputReplacesAFile) {
    for (const auto& [operation, name] : {std::pair{"save", "b.rigscope"},
                                          {"save-as", "b.rigscope"},
                                          {"export", "b.rigscope"},
                                          {"export", "b.glb"},
                                          {"export", "b.obj"},
                                          {"render", "b.png"},
                                          {"render", "b.gif"},
                                          {"save-takes", "b.def"}}) {
        write(name, "theirs");
        start(std::format("{} {}", operation, name));
        EXPECT_EQ(asked(), std::format("Replace {}?", name));
        answer("cancel");
        EXPECT_TRUE(outcome().cancelled);
        EXPECT_EQ(read(name), "theirs");
    }
}

TEST_F(SaveOverAnothers, AsksBeforeNumberedFramesReplaceFiles) {
    write("walk-0001.png", "theirs");
    write("walk-0002.png", "theirs");
    run("sequence\nframes 3");
    start("render .png");
    pick("walk.png");
    EXPECT_EQ(asked(), "Replace 2 files?");
    EXPECT_FALSE(exists("walk-0000.png"));
    answer("replace");
    EXPECT_TRUE(outcome().result);
    EXPECT_THAT(read("walk-0002.png"), HasSubstr("PNG"));
}

TEST_F(SaveOverAnothers, KeepsTheCutsOfTwoModelsThatShareATakesDef) {
    write("twin.x", doll_text());
    write("takes.def", "Old, 0, 5, head\n");
    run("open doll.x twin.x\ncut Mine 0 10 head\ninstance 1\ncut Yours 10 20 neck\nsave-takes\ninstance 0\nsave-takes");
    EXPECT_EQ(read("takes.def"), "Old, 0, 5, head\nYours, 10, 20, neck\nMine, 0, 10, head\n");
    run("instance 1");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Old", "Yours", "Mine"));
}

TEST_F(SaveOverAnothers, KeepsTheCutsOfAModelThatIsNotOpen) {
    write("takes.def", "Lift, 0, 5, lid\nAll, 0, 9, box/*\n");
    run("cut Mine 0 10 head");
    start("save-takes");
    pick("takes.def");
    EXPECT_TRUE(outcome().result);
    EXPECT_EQ(read("takes.def"), "Lift, 0, 5, lid\nAll, 0, 9, box/*\nMine, 0, 10, head\n");
}

TEST_F(SaveOverAnothers, KeepsALineThatAnEditorHasJustAdded) {
    write("doll.takes.def", "Old, 0, 5, head\n");
    run("reload\ncut Mine 0 10 head");
    write("doll.takes.def", "Old, 0, 5, head\nTheirs, 1, 2, neck\n");
    run("save-takes");
    EXPECT_THAT(clips(), UnorderedElementsAre("Walk", "Wave", "Old", "Theirs", "Mine"));
    EXPECT_THAT(read("doll.takes.def"), HasSubstr("Theirs, 1, 2, neck"));
    run("undo");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Old", "Theirs"));
}

using OpenAgain = WindowDesk;

TEST_F(OpenAgain, ShowsWhatWasJustSaved) {
    if (is_windows)
        GTEST_SKIP();
    std::filesystem::create_symlink(path("a.rigscope"), path("link.rigscope"));
    run("save a.rigscope");
    float degrees = 0;
    for (const char* line : {"open a.rigscope", "drop a.rigscope", "open link.rigscope"}) {
        run(std::format("edit head local.turn=0,{},0", degrees += 10));
        start(line);
        answer("save");
        EXPECT_TRUE(outcome().replaced_scene);
        EXPECT_EQ(turn_of("head").y, degrees);
        EXPECT_FALSE(session().has_unsaved_work());
        run("save");
        EXPECT_THAT(read("a.rigscope"), HasSubstr(std::format("[0.0, {}.0, 0.0]", degrees)));
    }
}

TEST_F(OpenAgain, AsksAboutWorkThatWasDoneWhileItLoaded) {
    held = {"crate.x"};
    start("open crate.x");
    run("rotate head=y:10");
    held.clear();
    settle();
    EXPECT_EQ(asked(), "Save your changes to doll.x?");
}

struct EverySaveOpens : WindowDesk {
    void save_and_open(const std::string& name = "a.rigscope") {
        run("save " + name);
        const std::string text = saved_text();
        restart(false);
        run("open " + name);
        EXPECT_EQ(saved_text(), text);
    }
};

TEST_F(EverySaveOpens, SinceNoOperationPassesTheMostInstances) {
    EXPECT_EQ(refusal("copies 10001"), "a scene holds at most 10,000 instances");
    run("copies 10000");
    for (const char* line : {"duplicate", "copies 2", "add-model crate.x"})
        EXPECT_EQ(refusal(line), "a scene holds at most 10,000 instances");
}

TEST_F(EverySaveOpens, WithACameraFramedOnAHugeBone) {
    run("edit body scale=1e9,1e9,1e9\nedit neck scale=1e9,1e9,1e9\nfocus body");
    EXPECT_EQ(view().camera.distance, most_camera_distance);
    save_and_open();
    run("edit body scale=1e29,1e29,1e29\nedit neck scale=1e29,1e29,1e29\nfollow head\nframe-all\nunfollow");
    save_and_open();
}

TEST_F(EverySaveOpens, SinceAChangeBeyondALimitIsRefused) {
    run("time 1e8");
    EXPECT_EQ(refusal("switch Wave"), "switch: the scene could not be saved after this, since "
                                      "instances[0].sequence[0].start must be a number from -10000000 to 10000000");
    run("set scale=1e29,1e29,1e29");
    EXPECT_THAT(refusal("steer 1e6 0"), HasSubstr("instances[0].position must be three numbers"));
}

TEST_F(EverySaveOpens, SinceAFileThatCannotBeReadIsRefused) {
    for (const char* line : {"set takes=absent.def", "set model=absent.x", "add animations file=absent.x",
                             "takes absent.def", "animation absent.x", "add-model absent.x"})
        EXPECT_THAT(refusal(line), HasSubstr("absent.")) << line;
}

TEST_F(EverySaveOpens, WhateverItsModelIsCalled) {
    std::vector<std::string> names{"\xEF\x9E\xBC.x", "Tür テスト.x"};
    if (!is_windows)
        names.insert(names.end(), {"caf\xE9.x", "back\\slash.x", "new\nline.x"});
    for (const std::string& name : names) {
        write(name, doll_text());
        session().start(call_of("open", path(name)));
        settle();
        EXPECT_TRUE(outcome().result);
        save_and_open();
        EXPECT_EQ(instance().file.path, path(name));
    }
}

TEST_F(EverySaveOpens, AfterTheTargetOfAnAimWithoutItsBoneIsRemoved) {
    run("aim neck,head=1,2,3\naim arm_l,arm_l/hand=4,5,6");
    write("doll.x", rig_text({"body"}));
    run("reload\nremove targets.0");
    save_and_open();
    write("doll.x", doll_text());
    run("reload");
    ASSERT_THAT(setup().drivers.aims, SizeIs(1));
    EXPECT_EQ(scene().targets.at(setup().drivers.aims[0].target).position, glm::vec3(4, 5, 6));
}

TEST_F(EverySaveOpens, SinceAChainOfAttachmentsEndsAtItsLimit) {
    run("copies 66");
    for (int i = 1; i <= deepest_attachment; ++i)
        run(std::format("instance {}\nattach {}", i, i - 1));
    run("instance 65");
    EXPECT_THAT(refusal("attach 64"), HasSubstr("a chain holds at most 64 attachments"));
    run("instance 0");
    EXPECT_THAT(refusal("attach 65"), HasSubstr("a chain holds at most 64 attachments"));
    save_and_open();
    EXPECT_THAT(session().poses(), SizeIs(66));
}

TEST_F(EverySaveOpens, ThroughALinkInAnotherFolder) {
    if (is_windows)
        GTEST_SKIP();
    run("save a.rigscope");
    std::filesystem::create_directories(path("far/away"));
    std::filesystem::create_symlink("../../a.rigscope", path("far/away/link.rigscope"));
    run("open far/away/link.rigscope\nedit head local.turn=0,10,0\nsave");
    EXPECT_TRUE(std::filesystem::is_symlink(path("far/away/link.rigscope")));
    EXPECT_THAT(read("a.rigscope"), HasSubstr("\"model\": \"doll.x\""));
    run("open a.rigscope");
    EXPECT_EQ(turn_of("head").y, 10);
}

struct BoneGoesAndReturns : WindowDesk {
    BoneGoesAndReturns() {
        run("add-model crate.x\nattach 0 head\ninstance 0\nlayer Wave\nmask 0 head arm_l\nbind-arrows up-down head\n"
            "follow head\nselect head\nhide head\nisolate head\nrotate head=x:10\nstore-pose Nod\nspin head=y:90\n"
            "limits head -20,-20,-20 20,20,20\nadd pins bone=head\nadd springs bone=head");
        before = scene();
        write("doll.x", rig_text({"body", "body/arm_l"}));
        EXPECT_THAT(warnings_of(run("reload")), HasSubstr("'body/neck/head' (attached to)"));
        EXPECT_THAT(setup().edits, IsEmpty());
    }

    void expect_all_back() {
        write("doll.x", doll_text());
        EXPECT_EQ(warnings_of(run("reload")), "");
        EXPECT_EQ(setup().program.layers.at(0).mask, std::set({bone("arm_l"), bone("head")}));
        EXPECT_EQ(setup().drives[1].bone, bone("head"));
        EXPECT_EQ(scene().followed, (BoneRef{0, bone("head")}));
        EXPECT_EQ(scene().selected_bone, bone("head"));
        EXPECT_EQ(scene().instances[1].setup.attachment, (BoneRef{0, bone("head")}));
        EXPECT_TRUE(setup() == before.instances[0].setup);
    }

    Scene before;
};

TEST_F(BoneGoesAndReturns, WithAllThatWasSetOnIt) {
    expect_all_back();
}

TEST_F(BoneGoesAndReturns, AcrossOtherWorkAndASave) {
    run("rotate arm_l=x:5\nreset arm_l\nsave a.rigscope\nopen a.rigscope");
    expect_all_back();
}

using RenamedParent = WindowDesk;

TEST_F(RenamedParent, KeepsTheEditsBelowIt) {
    run("edit head local.turn=1,0,0\nedit arm_l/hand local.turn=2,0,0\nsave a.rigscope");
    write("doll.x", replaced(replaced(doll_text(), "neck", "throat"), "body", "trunk"));
    for (const char* line : {"reload", "open a.rigscope"}) {
        EXPECT_THAT(warnings_of(run(line)), HasSubstr("'body/neck/head' is now 'trunk/throat/head'"));
        EXPECT_EQ(turn_of("head").x, 1);
        EXPECT_EQ(turn_of("arm_l/hand").x, 2);
        EXPECT_THAT(setup().edits, SizeIs(2));
    }
    run("rotate head=x:2");
    EXPECT_THAT(entry().edits, SizeIs(2));
    EXPECT_FLOAT_EQ(turn_of("head").x, 3);
}

using WindowExport = WindowDesk;

TEST_F(WindowExport, KeepsThePoseUnlessToldNotTo) {
    run("export plain.glb\nrotate neck=z:90\nexport posed.glb\nrest-pose\nexport rest.glb");
    const auto head_in = [&](const char* name) {
        const Model model = import_model(path(name)).value();
        const auto head = std::ranges::find(model.bones, "head", &Bone::name) - model.bones.begin();
        return world_point(rest_pose(model), static_cast<int>(head));
    };
    EXPECT_NEAR(head_in("posed.glb").x, -1, 1e-4);
    EXPECT_NEAR(head_in("rest.glb").x, 0, 1e-4);
}

struct Autosaving : WindowDesk {
    std::string copy() const { return read("autosave/" + os::process_token() + ".rigscope"); }
    void crash(const std::string& stem = "gone") {
        EXPECT_TRUE(session().write_autosave());
        leave_autosave_as(stem);
        restart(true);
    }
};

TEST_F(Autosaving, DoesNotWaitForAStepToEnd) {
    session().begin_step();
    run("set name=Half");
    wait();
    EXPECT_THAT(copy(), HasSubstr("Half"));
}

TEST_F(Autosaving, IsNotPutOffByEndlessChanges) {
    for (int tenth = 0; tenth < 15; ++tenth) {
        run(std::format("set name=Typing{}", tenth));
        session().tend(tenth / 10.0);
    }
    EXPECT_THAT(copy(), HasSubstr("Typing10"));
}

TEST_F(Autosaving, HoldsTheLastChangeWhenTheProgramIsEnded) {
    run("save a.rigscope\nset name=Last");
    crash();
    start("recover");
    answer("recover");
    EXPECT_EQ(outcome().status, "Recovered a.rigscope");
    EXPECT_EQ(setup().name, "Last");
    EXPECT_TRUE(session().has_unsaved_work());
    EXPECT_THAT(copy(), HasSubstr("Last"));
    EXPECT_FALSE(exists("autosave/gone.rigscope"));
    run("save");
    EXPECT_EQ(copy(), "no such file");
}

TEST_F(Autosaving, StillNoticesAChangedSceneAfterARecovery) {
    run("save a.rigscope\nset name=Last");
    crash();
    write("a.rigscope", "theirs");
    start("recover");
    answer("recover");
    start("save");
    EXPECT_EQ(asked(), "a.rigscope has changed on disk");
}

TEST_F(Autosaving, OffersTheOtherCopiesIfOneIsUnreadable) {
    run("set name=Whole");
    crash();
    write("autosave/broken.rigscope", R"({"version": 1, "inst)");
    start("recover");
    answer("later");
    EXPECT_THAT(warnings_of(outcome()), HasSubstr("is kept as broken.unreadable"));
    start("recover");
    answer("recover");
    EXPECT_EQ(setup().name, "Whole");
}

TEST_F(Autosaving, RecoversTheRestIfOneModelIsUnreadable) {
    run("add-model crate.x\nset name=Lost\ninstance 0\nset name=Whole");
    crash();
    write("crate.x", "damaged");
    start("recover");
    answer("recover");
    EXPECT_THAT(warnings_of(outcome()), HasSubstr("crate.x"));
    EXPECT_EQ(setup().name, "Whole");
    EXPECT_THAT(copy(), HasSubstr("Lost"));
}

TEST_F(Autosaving, KeepsACopyThatCannotBeRecoveredYet) {
    run("set name=Whole");
    crash();
    write("doll.x", "damaged");
    start("recover");
    answer("recover");
    EXPECT_FALSE(outcome().result);
    EXPECT_THAT(read("autosave/gone.rigscope"), HasSubstr("Whole"));
}

TEST_F(Autosaving, CountsEditsGivenAsFlagsAsUnsaved) {
    run("save a.rigscope");
    const Call scene_file = call_of("open", path("a.rigscope"));
    const Call turn = call_of("--rotate", "head=y:10");
    for (const std::vector<Call>& flags : {std::vector{call_of("open", path("doll.x")), turn},
                                           {scene_file, turn},
                                           {call_of("--animation", path("crate.x")), scene_file}}) {
        restart(true);
        session().start(flags);
        wait();
        EXPECT_THAT(copy(), HasSubstr("doll.x"));
        start("quit");
        answer("discard");
        EXPECT_EQ(copy(), "no such file");
    }
}

struct MissingModel : WindowDesk {
    MissingModel() {
        run("rotate head=x:10\nadd-model crate.x\nattach 0 head\ninstance 0\nfollow head\nsave a.rigscope");
        std::filesystem::create_directory(path("moved"));
        std::filesystem::rename(path("doll.x"), path("moved/doll.x"));
    }
};

TEST_F(MissingModel, LeavesTheRestToOpenAndIsKeptForTheNextSave) {
    const std::string before = read("a.rigscope");
    EXPECT_THAT(warnings_of(run("open a.rigscope")), HasSubstr("located or mended: " + shown(path("doll.x"))));
    EXPECT_THAT(scene().instances, SizeIs(1));
    EXPECT_THAT(session().resolver().missing_instances(), ElementsAre(0));
    EXPECT_FALSE(session().has_unsaved_work());
    run("set name=Renamed\nsave");
    EXPECT_EQ(read("a.rigscope"), replaced(before, "\"name\": \"crate.x\"", "\"name\": \"Renamed\""));
    EXPECT_THAT(warnings_of(run("export rest.glb")), HasSubstr("'doll.x' was left out"));
    EXPECT_EQ(refusal("instance 0"), "the model of 'doll.x' is missing");
    EXPECT_EQ(refusal("remove-instance"), "a scene must keep one instance");
    EXPECT_THAT(refusal("set model=doll.x"), HasSubstr("doll.x"));
}

TEST_F(MissingModel, FailsACommand) {
    restart(false);
    EXPECT_THAT(refusal("open a.rigscope"), HasSubstr("doll.x, which is not there"));
}

TEST_F(MissingModel, ComesBackByItself) {
    run("open a.rigscope");
    wait();
    write("doll.x", doll_text());
    wait();
    ASSERT_THAT(scene().instances, SizeIs(2));
    EXPECT_FLOAT_EQ(turn_of("head").x, 10);
    EXPECT_EQ(scene().instances[1].setup.attachment, (BoneRef{0, bone("head")}));
}

TEST_F(MissingModel, CanBeLocated) {
    run("open a.rigscope");
    EXPECT_THAT(refusal("locate crate.x moved/doll.x"), HasSubstr("the scene misses no such file"));
    start("locate doll.x");
    pick("moved/doll.x");
    EXPECT_TRUE(outcome().result);
    EXPECT_EQ(scene().instances.at(0).file.path, path("moved/doll.x"));
    run("undo");
    EXPECT_THAT(scene().instances, SizeIs(1));
}

TEST_F(MissingModel, LeavesAScriptThatRuns) {
    run("open a.rigscope\nlocate doll.x moved/doll.x");
    const std::string text = saved_text();
    const std::string replay = script();
    restart(false);
    run(replay);
    EXPECT_EQ(saved_text(), text);
    EXPECT_THAT(refusal("recover"), HasSubstr("only the window"));
}

TEST_F(MissingModel, IsAskedForIfNoneIsLeft) {
    std::filesystem::rename(path("crate.x"), path("moved/crate.x"));
    start("open a.rigscope");
    answer("locate");
    EXPECT_EQ(asked(), "Where is doll.x?");
    pick("moved/doll.x");
    EXPECT_TRUE(outcome().replaced_scene);
    EXPECT_EQ(scene().instances.at(1).file.path, path("moved/crate.x"));
    EXPECT_TRUE(session().has_unsaved_work());
    EXPECT_THAT(script(), testing::EndsWith("open a.rigscope\n"));
}

} // namespace
} // namespace rigscope
