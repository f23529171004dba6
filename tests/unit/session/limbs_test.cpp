#include "retarget/mirror.h"
#include "scene/evaluate.h"
#include "scene/limb_edit.h"
#include "support/desk.h"
#include "support/humanoids.h"
#include "support/near.h"

namespace rigscope {
namespace {

using retarget::Part;

/// A made humanoid that holds a random gesture.
struct GesturingBody {
    explicit GesturingBody(unsigned seed) : made(random_build(seed)) {
        made.add_clip("held", 0.1, [&](float) { return random_gesture(seed); });
        scene.instances.push_back(make_instance({}, std::make_shared<const Model>(made.model)));
    }

    Instance& instance() { return scene.instances[0]; }
    Pose pose() const { return evaluate(scene)[0]; }
    /// Along its own left, up and front, in legs.
    glm::vec3 place(Part part, int side = 0) const {
        return glm::conjugate(made.build.facing) * pose().world.pivots[made.joints(part, side)] / made.build.leg;
    }
    PulledLimb pull_to(Part part, int side, const glm::vec3& place) {
        PulledLimb pulled = pull_limb(instance(), made.joints, pose(), made.joints(part, side),
                                      made.build.facing * place * made.build.leg, 0)
                                .value();
        for (const auto& [bone, edit] : pulled.edits)
            instance().set_edit(bone, edit);
        return pulled;
    }

    MadeHumanoid made;
    Scene scene;
};

TEST(PullLimb, BringsAnyHandThereByTurningOnlyTheUpperArmAndTheForearm) {
    for (unsigned seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        GesturingBody body(seed);
        const int side = static_cast<int>(seed % 2);
        body.instance().setup.program.clip = seed % 4 < 2 ? 0 : none;
        add_turn(body.instance().setup.edits[body.made.joints(Part::UpperArm, side)], all_spaces.at(seed % 3), 1, 25);
        const glm::vec3 target = body.place(Part::UpperArm, side) + glm::vec3(0.1F, -0.2F, 0.3F);
        const PulledLimb pulled = body.pull_to(Part::Hand, side, target);
        EXPECT_TRUE(near(body.place(Part::Hand, side), target, 1e-3F));
        EXPECT_EQ(pulled.short_by, 0);
        EXPECT_THAT(pulled.edits, ElementsAre(testing::Key(body.made.joints(Part::UpperArm, side)),
                                              testing::Key(body.made.joints(Part::LowerArm, side))));
    }
}

TEST(PullLimb, BendsAStraightKneeAheadAndAnElbowBackAndKeepsTheFootFlat) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        GesturingBody body(seed);
        const glm::vec3 toes = body.place(Part::Toes, 1);
        body.pull_to(Part::Foot, 1, body.place(Part::Foot, 1) + glm::vec3(0, 0.3F, 0));
        EXPECT_GT(body.place(Part::LowerLeg, 1).z, 0.3F);
        EXPECT_TRUE(near(body.place(Part::Toes, 1), toes + glm::vec3(0, 0.3F, 0), 1e-3F));
        body.pull_to(Part::Hand, 1, glm::mix(body.place(Part::Hand, 1), body.place(Part::UpperArm, 1), 0.3F));
        EXPECT_LT(body.place(Part::LowerArm, 1).z, -0.15F);
    }
}

TEST(MirrorEdits, GiveTheMirrorImageWhateverTheAxesAndTheSpace) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        GesturingBody body(seed);
        const retarget::Mirror mirror(body.made.model, body.made.joints);
        BoneEdits edits;
        for (unsigned turn = seed; const Part part : {Part::Spine, Part::UpperArm, Part::LowerArm})
            edits[body.made.joints(part)].in(all_spaces.at(++turn % 3)) = {
                {20, -35, 50}, glm::vec3(0.1F, 0.2F, 0) * body.made.build.leg};
        body.instance().setup.edits = edits;
        const glm::vec3 hand = body.place(Part::Hand, 0);
        body.instance().setup.edits.clear();
        for (const auto& [bone, edit] : edits)
            body.instance().set_edit(mirror.twin_of(bone), mirror.mirrored(edit, bone, glm::mat4(1)));
        EXPECT_TRUE(near(body.place(Part::Hand, 1), hand * glm::vec3(-1, 1, 1), 1e-3F));
    }
}

struct LimbDesk : testing::Test, Desk {
    LimbDesk() : Desk(false) {
        std::filesystem::copy_file(sample_path("robot.fbx"), path("robot.fbx"));
        run("open robot.fbx");
    }

    glm::vec3 place(std::string_view name) { return session().poses()[0].world.pivots[bone(name)]; }
    Outcome pull_to(const std::string& name, const glm::vec3& point) {
        return run(std::format("pull {} {}", name, to_word(point)));
    }
};

TEST_F(LimbDesk, ADragIsOneUndoStepAndTheScriptHasItsLastEdits) {
    run("set position=1,0,0 rotation=0,30,0\nclip Walk\nframe 7");
    const glm::vec3 start = place("hand_l");
    run("begin");
    for (const float height : {0.05F, 0.1F, 0.15F})
        EXPECT_EQ(warnings_of(pull_to("hand_l", start + glm::vec3(0, height, 0))), "");
    run("end");
    EXPECT_TRUE(near(place("hand_l"), start + glm::vec3(0, 0.15F, 0), 1e-3F));
    const std::string text = script();
    EXPECT_EQ(text.find("edit forearm_l"), text.rfind("edit forearm_l"));
    EXPECT_THAT(text, HasSubstr("edit forearm_l"));
    run("undo");
    EXPECT_THAT(setup().edits, IsEmpty());
}

TEST_F(LimbDesk, APullKeepsWithinTheLimitsAndSaysHowFarItFallsShort) {
    const glm::vec3 target = glm::mix(place("foot_l"), place("thigh_l"), 0.5F);
    run("limits shin_l -150,0,0 0,0,0"); // a knee that bends the other way
    EXPECT_EQ(warnings_of(pull_to("foot_l", target)), "");
    EXPECT_TRUE(near(place("foot_l"), target, 1e-3F));
    EXPECT_LT(turn_of("shin_l").x, -90);

    run("reset-all\nlimits shin_l 0,0,0 30,0,0");
    EXPECT_THAT(warnings_of(pull_to("foot_l", target)), HasSubstr("m short of that point"));
    EXPECT_TRUE(near(turn_of("shin_l"), {30, 0, 0}, 0.01F));
}

TEST_F(LimbDesk, APullIsRefusedWithoutTwoJointsOrAgainstADriver) {
    EXPECT_THAT(refusal("pull spine 0,1,0"), HasSubstr("robot.fbx: 'spine' has no two joints above it"));
    run("add-driver reach hand_l");
    EXPECT_THAT(refusal("pull hand_l 0,1,0"), HasSubstr("a driver turns 'upper_arm_l'"));
}

TEST_F(LimbDesk, ThePoseChangesSidesAndASubtreeIsCopiedAcross) {
    run("rotate upper_arm_l=z:40\nrotate forearm_r=x:-30\nrotate head=y:25");
    const glm::vec3 left = place("hand_l");
    const glm::vec3 right = place("hand_r");
    const BoneEdits edits = setup().edits;
    run("mirror-pose");
    EXPECT_TRUE(near(place("hand_r"), left * glm::vec3(-1, 1, 1)));
    EXPECT_TRUE(near(place("hand_l"), right * glm::vec3(-1, 1, 1)));
    EXPECT_EQ(turn_of("head"), glm::vec3(0, -25, 0));
    run("mirror-pose");
    EXPECT_EQ(setup().edits, edits);

    run("mirror-pose shoulder_l");
    EXPECT_TRUE(near(place("hand_l"), left));
    EXPECT_TRUE(near(place("hand_r"), left * glm::vec3(-1, 1, 1)));
    EXPECT_EQ(turn_of("head"), glm::vec3(0, 25, 0));
}

TEST_F(LimbDesk, MorphWeightsChangeSidesByTheirNames) {
    write("face.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}, {"POSITION": 0}]}],
                    "extras": {"targetNames": ["blinkLeft", "blinkRight", "smile"]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
    run("open face.gltf\nmorph blinkLeft 0.75\nmorph smile 0.5\nmirror-pose");
    EXPECT_EQ(setup().morph_weights, (MorphWeights{{1, 0.75F}, {2, 0.5F}}));
}

} // namespace
} // namespace rigscope
