#include "retarget/name_hint.h"
#include "support/arbitrary.h"
#include "support/humanoids.h"
#include "support/matchers.h"
#include "support/models.h"

namespace rigscope::retarget {
namespace {

/// The roles of the made humanoid that were given to another bone.
std::vector<std::string> mistakes_in(const Humanoid& found, const MadeHumanoid& made) {
    std::vector<std::string> mistakes;
    for (int role = 0; role < role_count; ++role) {
        if (made.joints.bones.at(role) != none && found.bones.at(role) != made.joints.bones.at(role))
            mistakes.push_back(role_name(role));
    }
    return mistakes;
}

TEST(FindHumanoid, FindsEveryJointWhateverTheNamesAxesAndProportions) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const MadeHumanoid made(random_build(seed));
        EXPECT_EQ(mistakes_in(find_humanoid(made.model), made), std::vector<std::string>());
    }
}

TEST(FindHumanoid, GoesByNamesWhereTheHierarchySaysNothing) {
    const MadeHumanoid made({.has_fingers = false, .is_flat = true});
    EXPECT_THAT(mistakes_in(find_humanoid(made.model), made), IsEmpty());
}

TEST(FindHumanoid, FindsOneThatLiesOnItsBack) {
    const MadeHumanoid made(
        {.names = Build::Names::Meaningless, .facing = glm::quat(glm::radians(glm::vec3(-90, 0, 0)))});
    EXPECT_THAT(mistakes_in(find_humanoid(made.model), made), IsEmpty());
}

TEST(FindHumanoid, TakesNoBeastOrVehicleForOne) {
    MadeHumanoid beast({.arm_drop_degrees = 0}); // on all fours, though its bones have a man's names
    const glm::quat quarter = glm::angleAxis(glm::half_pi<float>(), glm::vec3(1, 0, 0));
    beast.model.bones[beast.joints(Part::Hips)].rest.rotation = quarter;
    for (const int side : both_sides)
        beast.model.bones[beast.joints(Part::UpperLeg, side)].rest.rotation = glm::conjugate(quarter);
    EXPECT_THAT(table_of(find_humanoid(beast.model)), IsEmpty());
    EXPECT_THAT(shortfall_of(find_humanoid(beast.model)), HasSubstr("two legs"));
    EXPECT_THAT(shortfall_of(find_humanoid(import_model(sample_path("tank.fbx")).value())),
                HasSubstr("lacks hips, head"));
}

TEST(FindHumanoid, TheFilesTableWinsAndTheUsersChoicesWinOverThat) {
    MadeHumanoid made({});
    made.model.humanoid = table_of(made.joints);
    std::swap(made.model.humanoid.at("leftHand"), made.model.humanoid.at("leftIndexProximal"));
    EXPECT_EQ(table_of(find_humanoid(made.model)), made.model.humanoid);

    const Humanoid chosen = find_humanoid(made.model, {{"leftHand", "leftHand"}, {"neck", ""}, {"jaw", "gone"}});
    EXPECT_EQ(chosen(Part::Hand), made.joints(Part::Hand));
    EXPECT_EQ(chosen.bones.at(finger_role(left_side, 1, 0)), none);
    EXPECT_EQ(chosen(Part::Neck), none);
    EXPECT_THAT(chosen.lost_choices, ElementsAre("gone"));
}

TEST(FindHumanoid, DoubtsAJointWhoseNameSaysOtherwise) {
    MadeHumanoid made({});
    EXPECT_TRUE(find_humanoid(made.model).doubtful.none());
    made.model.bones[made.joints(Part::LowerLeg)].name = "elbow";
    EXPECT_TRUE(find_humanoid(made.model).doubtful.test(role_of(Part::LowerLeg)));
}

RC_GTEST_PROP(FindHumanoid, TakesNoRandomRigForOne, ()) {
    RC_ASSERT(!find_humanoid(any_rig()).is_whole());
}

TEST(NameHint, ReadsTheUsualSpellings) {
    for (const char* name : {"mixamorig:LeftForeArm", "lowerarm_l", "Bip01 R Forearm", "lelbo", "J_Bip_L_LowerArm"})
        EXPECT_TRUE(hint_of_name(name).names_only(Part::LowerArm)) << name;
    for (const char* name : {"lowerarm_twist_01_l", "ik_hand_l", "HeadTop_End", "Armature", "Spring"})
        EXPECT_FALSE(hint_of_name(name).kind == NameHint::Kind::Plain && hint_of_name(name).parts != 0) << name;
    EXPECT_EQ(hint_of_name("LeftHandRing2").finger, 3);
}

TEST(Roles, HaveTheNamesOfVrm) {
    EXPECT_EQ(role_name(role_of(Part::UpperArm, right_side)), "rightUpperArm");
    EXPECT_EQ(role_name(finger_role(left_side, 0, 0)), "leftThumbMetacarpal");
    EXPECT_EQ(role_name(role_count - 1), "rightLittleDistal");
    EXPECT_EQ(twin_role(role_named("leftToes")), role_named("rightToes"));
}

} // namespace
} // namespace rigscope::retarget
