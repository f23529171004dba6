#include "export/bvh.h"
#include "support/flat_rig.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

Written bvh_of(const Model& model) {
    return write_bvh(model, "out.bvh").value();
}

RC_GTEST_PROP(BvhWriter, BonesStandAlikeWhenReadBack, ()) {
    Model model = any_flat_rig();
    model.clips[0].duration_seconds = 1;
    model.clips[0].frame_rate = 10;
    const Model back = imported("out.bvh", bvh_of(model).files[0].bytes);
    const double seconds = any_index(11) / 10.0;
    const Pose want = pose_at(model, 0, seconds);
    const Pose have = pose_at(back, 0, seconds);
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        const int twin = bones_matching(back.bones, model.bones[bone].name).at(0);
        RC_ASSERT(near(world_point(have, twin), world_point(want, bone), reach_of(want) / 1000));
    }
}

TEST(BvhWriter, GivesPositionsOnlyToTheRootAndToBonesThatMove) {
    const std::string text = bvh_of(arm_model()).files[0].bytes;
    EXPECT_THAT(text, HasSubstr("JOINT arm\n\t{\n\t\tOFFSET 0.000000 1.000000 0.000000\n\t\tCHANNELS 3 Zrotation"));
    EXPECT_EQ(text.find("CHANNELS 6"), text.rfind("CHANNELS 6"));
    EXPECT_THAT(text, HasSubstr("End Site"));
    EXPECT_THAT(text, HasSubstr("Frames: 31\nFrame Time: 0.033333333\n"));
    EXPECT_THAT(text, HasSubstr(" 90.0000 "));
}

TEST(BvhWriter, MakesNamesSafeAndJoinsRoots) {
    const Written written = bvh_of(model_of({{.name = "left {arm}"}, {.name = "Root"}, {.name = "Root"}}));
    const std::vector<std::string> names = bone_names(imported("out.bvh", written.files[0].bytes));
    EXPECT_THAT(names, testing::IsSupersetOf({"Root_3", "left__arm_", "Root", "Root_2"}));
    EXPECT_THAT(written.warnings, ElementsAre(HasSubstr("'Root_3' was added"), HasSubstr("renamed 2 bones")));
}

TEST(BvhWriter, WarnsOfWhatItCannotHold) {
    Model model = arm_model();
    model.clips[0].tracks.push_back({2, Channel::Scale, {0, 1}, {glm::vec4(1), glm::vec4(2)}});
    model.clips.push_back({.name = "Other"});
    EXPECT_THAT(bvh_of(model).warnings, ElementsAre(HasSubstr("2 meshes"), HasSubstr("wrote 'Bend'"),
                                                    HasSubstr("no scale"), HasSubstr("no morphs")));
    model.clips[0].duration_seconds = 1e9;
    EXPECT_THAT(write_bvh(model, "out.bvh").error().message, HasSubstr("out.bvh: clip 'Bend'"));
}

} // namespace
} // namespace rigscope
