#include "clips/takes_source.h"
#include "pose/sample.h"
#include "scene/lookup.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"

#include <algorithm>
#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each bone slides along x by a unit a frame, from frame 1 to frame 21.
SharedModel sliding_model() {
    Model model = model_of({{"base"}, {"arm", 0}, {"hand", 1}, {"Arm", 0}});
    Clip take{"Take 001", 2, 10, 1};
    for (int bone = 0; bone < 4; ++bone)
        take.tracks.push_back({bone, Channel::Translation, {0, 2}, {{1, 0, 0, 0}, {21, 0, 0, 0}}, {0, 1, 2}});
    model.clips = {take, take};
    model.clips[1].name = "Second";
    model.clips[1].first_frame = 101;
    return std::make_shared<const Model>(model);
}

SharedLibrary cut_by(const std::string& text) {
    return make_library(sliding_model(), {{"/takes.def", true, text}});
}

std::vector<float> slides(const ClipLibrary& library, const std::string& clip, double time) {
    LocalPose pose;
    play({find_clip(library, clip).value()}, library, time, pose);
    return {pose.bones[0].translation.x, pose.bones[1].translation.x, pose.bones[2].translation.x,
            pose.bones[3].translation.x};
}

TEST(Takes, EverySpellingMeansTheSame) {
    for (const char* text :
         {"Bind, 3, 4\nReach, 5, 15, arm, hand\n", "bind,3,4,BASE/*\r\nReach ,  5.0 , 15.0, arm/*,  # the tip\r\n",
          "Clips\nName;Start;End;Bones;;\n;;;;\nBind;3;4;;\nReach;5,0;15,0;arm;HAND",
          "\"Bind\"\t3\t4\r\"Reach\"\t5\t15\t\"arm\"\t\"hand\"", "// typed\n\nBind 3 4\nReach  5 15  base/arm hand"}) {
        SCOPED_TRACE(text);
        const SharedLibrary library = cut_by(text);
        EXPECT_THAT(clip_names(*library), ElementsAre("Take 001", "Second", "Reach"));
        EXPECT_TRUE(library->warnings.empty());
        EXPECT_EQ(library->clips.at(2).clip->first_frame, 5);
        EXPECT_THAT(slides(*library, "Reach", 0.5), testing::Pointwise(testing::FloatNear(1e-5F), {3, 10, 10, 3}));
        EXPECT_THAT(slides(*library, "Reach", 9), testing::Pointwise(testing::FloatNear(1e-5F), {3, 15, 15, 3}));
    }
}

TEST(Takes, ABadLineGetsItsNumberAndTheNearestName) {
    const SharedLibrary library = cut_by("A, 1, 5, hnad\n\nB, 9, 2\nC, 30, 40\nD, 0, 5\nE, five, 6\n");
    std::vector<std::string> messages;
    std::ranges::transform(library->warnings, std::back_inserter(messages), &Warning::message);
    EXPECT_THAT(messages, ElementsAre(HasSubstr("line 6: 'E, five, 6' is not"),
                                      "takes.def: line 1: no bone is named 'hnad'; the nearest: 'hand'",
                                      HasSubstr("line 3: 'B' runs from frame 9 to 2, which is backwards"),
                                      HasSubstr("line 4: 'C' runs from frame 30 to 40, wholly outside"),
                                      HasSubstr("line 5: 'D' runs from frame 0 to 5, and is clamped")));
    EXPECT_THAT(clip_names(*library), ElementsAre("Take 001", "Second", "D"));
}

TEST(Takes, ATakeLineChoosesWhatIsCut) {
    EXPECT_EQ(cut_by("A, 101, 105\n@take second")->clips.size(), 3);
    EXPECT_THAT(cut_by("@take Secnd\nA, 1, 5")->warnings.at(0).message, HasSubstr("the nearest: 'Second'"));
    const std::string both = with_cut("A, 1, 5\n", {"B", 101, 105, {}, "Second"}, "Take 001");
    EXPECT_EQ(both, "@take Take 001\nA, 1, 5\n@take Second\nB, 101, 105\n");
    EXPECT_EQ(cut_by(both)->clips.size(), 4);
}

TEST(Takes, EditingKeepsCommentsAndOrderAndSavesThePlainForm) {
    std::string text = "# doors\r\nName;Start;End\r\nB;5;9;arm/*  # slow\r\nA;1;4\r\nGone;1;2 # why\r\n";
    const std::vector<Cut> cuts = parse_takes(text).cuts;
    text = without_cut(with_cut(text, {"Swing", 5, 10, cuts[0].bones, "", cuts[0].line}, "Take 001"), cuts[2]);
    text = with_cut(text, {"New, odd", 2, 3, {"hand"}}, "Take 001");
    EXPECT_EQ(plain_takes(text, sliding_model()->bones),
              "# doors\r\n# Name;Start;End\r\n# slow\r\nSwing, 5, 10, arm, hand\r\nA, 1, 4, base, arm, hand, Arm\r\n# "
              "why\r\n\"New, odd\", 2, 3, hand\r\n");
}

RC_GTEST_PROP(Takes, AnyNameSurvivesBeingWritten, ()) {
    const auto any_name = [] {
        return "a" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ,;|#\"@/5"))) + "z";
    };
    const Cut cut{any_name(), any_number(-5, 5), any_number(5, 50), {any_name(), any_name()}};
    const Cut read = parse_takes(with_cut("", cut, "")).cuts.at(0);
    RC_ASSERT(std::tie(read.name, read.first_frame, read.last_frame, read.bones) ==
              std::tie(cut.name, cut.first_frame, cut.last_frame, cut.bones));
}

TEST(Takes, AreFoundBesideTheModelIfTheyAreItsOwn) {
    const TempFolder folder;
    const auto found = [&] { return find_takes(folder.path() / "arm.fbx", *sliding_model()).text; };
    folder.write("takes.def", "Fire, 1, 5, turret");
    EXPECT_EQ(found(), "");
    folder.write("takes.def", "A, 1, 5, hand");
    EXPECT_EQ(found(), "A, 1, 5, hand");
    folder.write("Arm.Takes.def", std::string("\xFF\xFE"
                                              "B\0,\0"
                                              "1\0,\0"
                                              "2\0",
                                              12));
    EXPECT_EQ(found(), "B,1,2");
}

TEST(Takes, OneThatIsFoundAndCannotBeReadIsWarnedOf) {
    const TempFolder folder;
    const auto warnings = [&] {
        return make_library(sliding_model(), {find_takes(folder.path() / "arm.fbx", *sliding_model())})->warnings;
    };
    EXPECT_TRUE(warnings().empty());
    folder.write("arm.takes.def", std::string("A, 1\0\0\0, 5", 10));
    ASSERT_EQ(warnings().size(), 1);
    EXPECT_EQ(warnings()[0].code, "takes-unreadable");
    EXPECT_THAT(warnings()[0].message, testing::HasSubstr("arm.takes.def: this is not a text file"));
}

} // namespace
} // namespace rigscope
