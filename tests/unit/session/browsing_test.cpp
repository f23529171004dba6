#include "session/browser.h"
#include "support/desk.h"

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The doll's bones and one clip, without a mesh.
std::string clip_only_text(const std::vector<std::string>& bones, const std::string& clip) {
    std::string text = rig_text(bones, {clip});
    const size_t mesh = text.find("Mesh skin");
    return text.erase(mesh, text.find('\n', mesh) - mesh);
}

/// A user is there, and doll.x is open. Beside it lie crate.x, two files of clips for it, and a bad one.
struct BrowsingDesk : WindowDesk {
    BrowsingDesk() {
        write("e-jump.x", clip_only_text(doll_bones(), "Jump"));
        write("f-bad.x", "no model");
        write("g-run.x", clip_only_text(doll_bones(), "Run"));
    }

    std::vector<std::string> listed() {
        std::vector<std::string> names;
        for (const Browser::File& file : session().browser().matches())
            names.push_back(file.name);
        return names;
    }
    std::string open_file() { return session().main_file().filename().string(); }
};

TEST(NaturalKey, OrdersNumbersByValue) {
    EXPECT_TRUE(rc::check([](unsigned a, unsigned b) {
        RC_ASSERT((natural_key(std::format("Walk{}.x", a)) < natural_key(std::format("walk{:04}.X", b))) == (a < b));
    }));
}

TEST_F(BrowsingDesk, ListsModelsInNaturalOrderAndSearchesThem) {
    for (const char* name : {"walk10.x", "Walk2.FBX", "walk.x", "notes.xml", "._walk.x", "Zoo/fox.glb"}) {
        std::filesystem::create_directories(path("more") / std::filesystem::path(name).parent_path());
        write(std::string("more/") + name, "");
    }
    EXPECT_THAT(listed(), ElementsAre("crate.x", "doll.x", "e-jump.x", "f-bad.x", "g-run.x"));
    run("browse more");
    EXPECT_THAT(listed(), ElementsAre("walk.x", "Walk2.FBX", "walk10.x", "Zoo/fox.glb"));
    run("find-files FOX zoo");
    EXPECT_THAT(listed(), ElementsAre("Zoo/fox.glb"));
    EXPECT_THAT(refusal("browse doll.x"), HasSubstr("doll.x: this cannot be read as a folder"));
}

TEST_F(BrowsingDesk, PreviewsReplaceEachOtherPastABadFileAndAreNoWork) {
    run("next-file");
    EXPECT_EQ(playing(), "Jump");
    EXPECT_TRUE(view().clock.playing);
    EXPECT_THAT(refusal("next-file"), HasSubstr("f-bad.x"));
    run("next-file");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Run"));
    EXPECT_EQ(session().preview(), path("g-run.x"));
    EXPECT_FALSE(session().has_unsaved_work());
    EXPECT_EQ(run("next-file").status, "There is no file after this one");
    run("undo");
    EXPECT_FALSE(session().has_unsaved_work());

    run("show-file doll.x");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave"));
    EXPECT_EQ(playing(), "Walk");
    run("next-file\nshow-file crate.x");
    EXPECT_EQ(open_file(), "crate.x");
}

TEST_F(BrowsingDesk, APreviewIsNoWorkInASavedSceneEither) {
    run("save a.rigscope\nshow-file e-jump.x");
    EXPECT_EQ(playing(), "Jump");
    EXPECT_FALSE(session().has_unsaved_work());
}

TEST_F(BrowsingDesk, APreviewThatIsKeptOrBuiltOnStaysAsWork) {
    run("next-file\nkeep-preview");
    EXPECT_TRUE(session().has_unsaved_work());
    write("h-sit.x", clip_only_text(doll_bones(), "Sit"));
    run("show-file g-run.x\nlayer Run\nshow-file h-sit.x");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Jump", "Run", "Sit"));

    start("show-file crate.x");
    EXPECT_EQ(asked(), "Save your changes to doll.x?");
    answer("cancel");
    EXPECT_EQ(session().browser().current(), path("h-sit.x"));
}

TEST_F(BrowsingDesk, ClipsForAnotherSkeletonOpenByThemselves) {
    write("e-jump.x", clip_only_text({"stem", "stem/leaf"}, "Sway"));
    run("next-file");
    EXPECT_EQ(open_file(), "e-jump.x");
}

TEST_F(BrowsingDesk, AHeldKeySkipsFiles) {
    held = {"e-jump.x", "f-bad.x"};
    for (int presses = 0; presses < 3; ++presses)
        start("next-file");
    EXPECT_FALSE(session().progress());
    held.clear();
    settle();
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave", "Run"));
}

} // namespace
} // namespace rigscope
