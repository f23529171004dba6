#include "model/rig_summary.h"
#include "scene/bone_search.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

TEST(BodySide, IsReadFromEachUsualSpelling) {
    for (const char* name : {"LeftArm", "mixamorig:LeftHandIndex1", "arm_l", "L_Arm", "arm.L", "Bip01 L Hand", "lThigh",
                             "LHipJoint", "DEF-f_index.01.L", "upper_arm.L.001", "ArmL", "LEFTFOOT", "J_Bip_L_Hand",
                             "leg_joint_L_1", "wheel_FL", "wheel_r_l", "左腕"})
        EXPECT_EQ(side_of_name(name), BodySide::Left) << name;
    for (const char* name :
         {"RightArm", "arm_r", "R_Arm", "arm.R", "Bip01 R Hand", "rThigh", "r_back_wheel_geo", "Left:hand_r"})
        EXPECT_EQ(side_of_name(name), BodySide::Right) << name;
    for (const char* name :
         {"", "Hips", "LowerBack", "root", "Roll", "upright", "barrel", "L5", "R2D2_body", "L:Spine"})
        EXPECT_EQ(side_of_name(name), BodySide::Middle) << name;
}

TEST(BodySide, AFirstLetterCountsOnlyBetweenTwins) {
    EXPECT_THAT(sides_of({{.name = "root"}, {.name = "lfemur"}, {.name = "rfemur"}, {.name = "lowerback"}}),
                testing::ElementsAre(BodySide::Middle, BodySide::Left, BodySide::Right, BodySide::Middle));
}

TEST(RigSummary, ABoneIsIdleWithoutAWeightOrAMeshOnItOrBelow) {
    Model model = model_of({{.name = "root"},
                            {.name = "arm", .parent = 0},
                            {.name = "hand", .parent = 1},
                            {.name = "tip", .parent = 2},
                            {.name = "pole", .parent = 0},
                            {.name = "skin", .parent = 0}});
    EXPECT_THAT(summarize_rig(model).idle, testing::Each(0));
    place_mesh(model, mesh_of("skin", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 5);
    bind_skin(model, 0, {{{2, 1}}, {{2, 1}}, {{2, 1}}});
    EXPECT_THAT(summarize_rig(model).idle, testing::ElementsAre(0, 0, 0, 1, 1, 0));
}

TEST(BoneSearch, GoesByWordsSideAndIndexButNotByTheHiddenPrefix) {
    const Instance rig = instance_of(model_of({{.name = "mixamorig:Hips"},
                                               {.name = "mixamorig:LeftHandIndex1", .parent = 0},
                                               {.name = "mixamorig:RightHandIndex1", .parent = 0},
                                               {.name = "mixamorig:index_l", .parent = 0}}));
    EXPECT_EQ(short_name(rig.model->bones[0], rig.library->rig), "Hips");
    EXPECT_THAT(search_bones(rig, "left index"), testing::ElementsAre(1, 3));
    EXPECT_THAT(search_bones(rig, "rig"), testing::ElementsAre(2));
    EXPECT_THAT(search_bones(rig, "mixamorig:Hips"), testing::ElementsAre(0));
    EXPECT_THAT(search_bones(rig, " 3"), testing::ElementsAre(3));
}

} // namespace
} // namespace rigscope
