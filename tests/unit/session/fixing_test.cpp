#include "document/applied_fixes.h"
#include "session/remedies.h"
#include "session/script.h"
#include "support/desk.h"
#include "support/near.h"

namespace rigscope {
namespace {

/// The doll's one triangle reaches from y = 1 to 2.
struct Fixing : ScriptDesk {
    const Model& model() { return *instance().model; }
    const WorldPose& world(int index = 0) { return session().poses()[index].world; }
    glm::vec3 place_of(std::string_view name) { return world().pivots[bone(name)]; }

    std::vector<std::string> codes() {
        std::vector<std::string> found;
        for (const Finding& finding : check(instance()))
            found.push_back(finding.code);
        return found;
    }

    /// painted.x, whose material Skin names a texture that is not there, and paint.ppm.
    void open_painted() {
        write("paint.ppm", "P6 1 1 255 abc");
        write("painted.x", R"(xof 0303txt 0032
Frame body { Mesh skin { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,2,1;; MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }
MeshMaterialList { 1; 1; 0;; Material Skin { 1;0;0;1;; 5; 0;0;0;; 0;0;0;; TextureFilename { "gone.png"; } } } } })");
        run("open painted.x");
    }
};

TEST_F(Fixing, IsUndoneSavedAndOpenedAgain) {
    run("height 1.7\nstand\nrename-bone head=skull\nsocket hat=skull@0,0.5,0\nrename-clip Walk=Stroll");
    EXPECT_NEAR(model().rest_bounds.high.y, 1.7, 1e-5);
    const glm::vec3 hat = place_of("hat");
    EXPECT_TRUE(near(hat - place_of("skull"), {0, 0.5F, 0}));
    run("undo");
    EXPECT_THAT(clips(), ElementsAre("Walk", "Wave"));
    run("redo\nsave fixed.rigscope");
    restart(false);
    EXPECT_EQ(warnings_of(run("open fixed.rigscope")), "");
    EXPECT_TRUE(near(place_of("hat"), hat));
    EXPECT_THAT(clips(), ElementsAre("Stroll", "Wave"));
    EXPECT_EQ(read("doll.x"), doll_text());
}

TEST_F(Fixing, AppliesAgainAfterAReloadOrSaysWhyNot) {
    run("height 1.7\nrename-bone head=skull");
    write("doll.x", replaced(rig_text({"body"}), "0;1;1;;", "0;40;1;;"));
    EXPECT_THAT(warnings_of(run("reload")), HasSubstr("a fix is left out for now. Rename the bone 'head' to 'skull'"));
    EXPECT_NEAR(model().rest_bounds.high.y - model().rest_bounds.low.y, 1.7, 1e-5);
    EXPECT_THAT(codes(), Contains(fix_left_out));
    write("doll.x", doll_text());
    EXPECT_EQ(warnings_of(run("reload")), "");
    EXPECT_THAT(bone_names(model()), Contains("skull"));
}

TEST_F(Fixing, RefusesBadValuesByName) {
    run("rotate head=y:10");
    const std::map<std::string, std::string> faults{{"scale 0", "'0'"},
                                                    {"height -2", "'-2'"},
                                                    {"scale 1e12", "too large"},
                                                    {"up +z -z", "(+z) and the front (-z) are parallel"},
                                                    {"front w", "'w'"},
                                                    {"rename-bone head=neck", "'neck' is taken"},
                                                    {"rename-bone head=", "needs a name"},
                                                    {"rename-bone tail=x", "'tail'"},
                                                    {"rename-clip Walk=Wave", "'Wave' is taken"},
                                                    {"strip-prefix rig:", "'rig:*'"},
                                                    {"remove-mesh coat", "'coat'"},
                                                    {"remove-clip Jump", "'Jump'"},
                                                    {"remove-bone body", "'body' is needed"},
                                                    {"remove-bone neck", "a setting on 'head'"},
                                                    {"socket neck=head@0,0,0", "'neck' is taken"},
                                                    {"socket hat=tail@0,0,0", "'tail'"},
                                                    {"socket hat=head@0,0", "'0,0'"},
                                                    {"socket head@0,0,0", "NAME=BONE"},
                                                    {"pivot head=1e29,0,0", "too far from 'head'"},
                                                    {"texture Silk=doll.x", "'Silk'"},
                                                    {"texture '#0=doll.x'", "doll.x: "},
                                                    {"prop tail crate.x", "'tail'"},
                                                    {"fixes absent.rigscope", "absent.rigscope"},
                                                    {"remove-fix 0", "no fix 0"}};
    for (const auto& [line, words] : faults)
        EXPECT_THAT(refusal(line), HasSubstr(words)) << line;
}

TEST_F(Fixing, UndoingASocketDeselectsItQuietly) {
    run("socket hat=head@0,1,0\nselect hat");
    EXPECT_EQ(warnings_of(run("undo")), "");
    EXPECT_EQ(view().selected_bone, BonePath());
}

TEST_F(Fixing, KeepsSettingsOnWhatIsRenamed) {
    run("clip Wave\nrotate head=y:30\nrename-bone head=skull\nrename-clips W*=*\nremove-clip alk");
    EXPECT_TRUE(near(turn_of("skull"), {0, 30, 0}));
    EXPECT_EQ(playing(), "ave");
    run("rotate skull=y:10\nremove-fix 0");
    EXPECT_TRUE(near(turn_of("head"), {0, 40, 0}));
}

TEST_F(Fixing, TurnsAndResizesThePoseWithTheModel) {
    run(R"(clip Walk
time 0.4
edit neck local.turn=10,20,30 local.move=1,2,3 parent.turn=0,0,40 scale=1,2,3
edit arm_l world.turn=50,0,0 world.move=0,1,0
spin arm_r=z:70
add swings bone=arm_r axis=y
prop head crate.x
instance 1
set position=1,2,3 rotation=10,0,40
instance 0
time 0.4)");
    const std::array before{world(0).pivots, world(1).pivots};
    const auto expect_changed_by = [&](const glm::mat3& change) {
        for (const int index : {0, 1}) {
            for (size_t i = 0; i < before.at(index).size(); ++i)
                EXPECT_TRUE(near(world(index).pivots[i], change * before.at(index)[i], 2e-3F)) << index << ' ' << i;
        }
    };
    run("up -z +x\nscale 2");
    expect_changed_by(glm::mat3(0, 0, 2, -2, 0, 0, 0, -2, 0));
    run("remove-fix 0\nremove-fix 0");
    expect_changed_by(glm::mat3(1));
}

TEST_F(Fixing, ReachesCutAndBorrowedClips) {
    write("jump.x", rig_text({"body", "body/neck", "body/neck/head"}, {"Jump"}));
    run("clip Walk\ncut Step 0 15 head\nanimation jump.x\nscale 2\nrename-bone head=skull");
    for (const auto& [clip, x] : {std::pair("Walk", 8.0F), std::pair("Step", 4.0F), std::pair("Jump", 8.0F)}) {
        run(std::format("clip {}\ntime 1", clip));
        EXPECT_TRUE(near(place_of("skull"), {x, 6, 0})) << clip;
    }
    run("clip Wave\ncut Nod 0 10 skull");
    EXPECT_THAT(*entry().files.takes_text, Not(HasSubstr("skull")));
    EXPECT_THAT(clips(), Contains("Nod"));
}

TEST_F(Fixing, KeepsOnlyBonesThatAreNeeded) {
    run("socket grip=arm_r/hand@0,0,0\nrotate neck=y:5");
    EXPECT_EQ(run("remove-unused-bones").status, "Removed 3 bones");
    EXPECT_THAT(bone_names(model()), ElementsAre("body", "arm_r", "hand", "grip", "neck"));
}

TEST_F(Fixing, ABoneTurnsAboutItsNewPivot) {
    run("scale 2\npivot neck=5,5,5\npivot neck=1,6,0");
    EXPECT_THAT(entry().files.fixes, SizeIs(2));
    EXPECT_TRUE(near(place_of("head"), {0, 6, 0}));
    run("rotate neck=z:90");
    EXPECT_TRUE(near(place_of("head"), {1, 5, 0}));
}

TEST_F(Fixing, APropFollowsItsSocket) {
    run("socket hat=head@0,1,0\nprop hat crate.x\npivot hat=2,4,0");
    EXPECT_EQ(scene().active, 0);
    EXPECT_TRUE(near(glm::vec3(world(1).model_to_world[3]), {2, 4, 0}));
}

TEST_F(Fixing, TakesTheFixesOfASceneAndNamesThoseThatDoNotFit) {
    run("scale 3\nrename-bone head=skull\nsave fixed.rigscope\nopen crate.x");
    EXPECT_THAT(warnings_of(run("fixes fixed.rigscope")), HasSubstr("there is no bone 'body/neck/head'"));
    EXPECT_TRUE(near(place_of("lid"), {0, 6, 0}));
}

TEST_F(Fixing, AnotherTextureTakesThePlaceOfAMissingOne) {
    open_painted();
    run("texture Skin:normal=paint.ppm");
    EXPECT_THAT(codes(), Contains("texture-missing"));
    EXPECT_EQ(model().meshes[0].vertices[0].tangent.x, 127);
    run("texture Skin paint.ppm");
    EXPECT_THAT(codes(), Not(Contains("texture-missing")));
    ASSERT_THAT(model().textures, SizeIs(1));
    wait();
    write("paint.ppm", "P6 2 1 255 abcdef");
    wait();
    EXPECT_EQ(model().textures.at(0).levels[0].width, 2);
}

TEST_F(Fixing, AMeshTakesItsOwnMaterialAlong) {
    open_painted();
    run("remove-mesh body");
    EXPECT_THAT(model().materials, IsEmpty());
    EXPECT_THAT(model().textures, IsEmpty());
    EXPECT_THAT(codes(), Not(Contains("texture-missing")));
}

TEST_F(Fixing, EachRemedyDoesAwayWithItsFinding) {
    write("far.x", replaced(doll_text(), "0;0;0;, 1;0;0;, 0;1;1;;", "90000;0;0;, 92000;0;0;, 90000;1000;0;;"));
    run("open far.x");
    for (const std::string code : {"duplicate-bone-name", "far-pivot", "odd-units"}) {
        const std::vector<Finding> findings = check(instance());
        const auto finding = std::ranges::find(findings, code, &Finding::code);
        ASSERT_NE(finding, findings.end()) << code;
        EXPECT_TRUE(session().run(remedy_for(*finding, instance()).value().call).result) << code;
        EXPECT_THAT(codes(), Not(Contains(code)));
    }
}

} // namespace
} // namespace rigscope
