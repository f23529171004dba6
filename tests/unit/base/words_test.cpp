#include "base/words.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

TEST(Words, PartAtPunctuationCamelCaseAndDigits) {
    EXPECT_THAT(words_of_name("rig:LHipJoint_01"), testing::ElementsAre("rig", "l", "hip", "joint", "01"));
    EXPECT_THAT(words_of_name("Bip01 L UPPERARM2b"), testing::ElementsAre("bip", "01", "l", "upperarm", "2", "b"));
    EXPECT_THAT(words_of_name("épaule.g"), testing::ElementsAre("épaule", "g"));
    EXPECT_THAT(words_of_name("_#"), testing::IsEmpty());
}

TEST(Words, ASearchTakesThemInAnyOrderAndCase) {
    for (const char* typed : {"left index", "INDEX left", "LeftIndex", "index_2", "handind", "l in", ""})
        EXPECT_TRUE(WordSearch(typed).matches("LeftHandIndex2")) << typed;
    for (const char* typed : {"right index", "index 1", "index e", "##"})
        EXPECT_FALSE(WordSearch(typed).matches("LeftHandIndex2")) << typed;
    EXPECT_TRUE(WordSearch("left index 1").matches("index_01_l", "left"));
    EXPECT_FALSE(WordSearch("left index").matches("index_01_r", "right"));
    EXPECT_TRUE(WordSearch("##").matches("a##b"));
}

} // namespace
} // namespace rigscope
