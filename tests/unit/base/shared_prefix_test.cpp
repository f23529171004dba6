#include "base/shared_prefix.h"

#include <gtest/gtest.h>

#include <vector>

namespace rigscope {
namespace {

std::string prefix_among(const std::vector<std::string>& names) {
    return shared_prefix(names);
}

TEST(SharedPrefix, IsTheLongestThatMostNamesHave) {
    EXPECT_EQ(prefix_among({"Body", "mixamorig:LeftArm", "mixamorig:LeftLeg"}), "mixamorig:");
    EXPECT_EQ(prefix_among({"Rig|Rig|Walk", "Rig|Rig|Run", "Rig|Idle"}), "Rig|Rig|");
    EXPECT_EQ(prefix_among({"a:Hips", "b:Spine"}), "");
    EXPECT_EQ(prefix_among({"Walk_Left", "Walk_Right"}), "");
    EXPECT_EQ(prefix_among({}), "");
}

TEST(SharedPrefix, NeverMakesTwoNamesAlikeOrOneEmpty) {
    EXPECT_EQ(prefix_among({"Rig|Walk", "Rig|Run", "Walk"}), "");
    EXPECT_EQ(prefix_among({"Rig|Walk", "Rig|Walk"}), "Rig|");
    EXPECT_EQ(shared_prefix_length("Rig|Walk", "Rig|"), 4);
    EXPECT_EQ(shared_prefix_length("Rig|", "Rig|"), 0);
    EXPECT_EQ(shared_prefix_length("Camera", "Rig|"), 0);
}

} // namespace
} // namespace rigscope
