#include "support/matchers.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

std::string bvh_leg(std::string_view from, std::string_view to) {
    return replaced(data_file("leg.bvh"), from, to);
}

void expect_the_leg(const Model& model) {
    EXPECT_THAT(bone_names(model), ElementsAre("Hips", "Knee", "EndSite_Knee"));
    ASSERT_THAT(model.clips, SizeIs(1));
    const Clip& clip = model.clips[0];
    EXPECT_EQ(std::tie(clip.name, clip.duration_seconds, clip.frame_rate), std::tuple("Motion", 0.125, 8));
    EXPECT_TRUE(near(world_point(pose_at(model, none, 0), 2), {0, 8, 0}));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0.125), 2), {-1.5F, 0, 3}));
}

TEST(Bvh, ReadsAsAssimpDoesWhereThatIsRight) {
    for (const Importer importer : {Importer::Auto, Importer::Assimp}) {
        const Model model = imported("leg.bvh", data_file("leg.bvh"), {.importer = importer});
        EXPECT_EQ(model.source.reader, importer == Importer::Auto ? "rigscope" : "assimp");
        expect_the_leg(model);
    }
}

TEST(Bvh, IsOneMotionHoweverItIsSaved) {
    const std::string text = data_file("leg.bvh");
    for (const std::string& variant :
         {bvh_leg("\n", "\r\n"), bvh_leg("\n", "\r"), bvh_leg("\n", " "), bvh_leg(" ", "\t"), bvh_leg(" ", "\u00A0"),
          bvh_leg("\n{", "{"), bvh_leg("End Site", "end site"), bvh_leg("End Site", "End Site Toe"),
          bvh_leg("rotation", "ROTATION"), bvh_leg("OFFSET", "Offset"), bvh_leg(": ", ":"), bvh_leg(".", ","),
          "\xEF\xBB\xBF" + text, "# by a tool\n" + text + "\x1A"}) {
        SCOPED_TRACE(variant);
        const Model model = imported("leg.txt", variant);
        expect_the_leg(model);
        EXPECT_THAT(model.warnings, IsEmpty());
    }
}

TEST(Bvh, NamesMayHoldBlanksAndMarks) {
    for (const char* name : {"Bip01 L Calf", "rig:Knee", "#1", "a{b}", "a{"})
        EXPECT_EQ(imported("a.bvh", bvh_leg("Knee", name)).bones.at(1).name, name);
}

TEST(Bvh, AnySetOfChannelsAndSeveralRoots) {
    const Model model = imported("a.bvh", R"(HIERARCHY
        ROOT a { OFFSET 1 2 3 CHANNELS 1 Yposition JOINT still { OFFSET 1 0 0 CHANNELS 0 } }
        ROOT b { OFFSET 0 0 0 CHANNELS 4 Yrotation Zposition Xscale Zrotation JOINT tip { OFFSET 1 0 0 } }
        MOTION Frames: 1 Frame Time: 0.1
        7  90 5 2 90)");
    EXPECT_EQ(model.bones.at(2).parent, none);
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0), 1), {2, 7, 3}));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0), 3), {0, 2, 5}));
}

TEST(Bvh, AWrongCountOrRateIsWarnedOf) {
    const Model fewer = imported("a.bvh", bvh_leg("Frames: 2", "Frames: 2000000000"));
    expect_the_leg(fewer);
    EXPECT_THAT(warning_codes(fewer), ElementsAre("cut-short"));
    const Model more = imported("a.bvh", data_file("leg.bvh") + "0 0 0 0 0 0 0 0 0\n");
    expect_the_leg(more);
    EXPECT_THAT(warning_codes(more), ElementsAre("not-read"));
    const Model timeless = imported("a.bvh", bvh_leg("0.125", "0"));
    EXPECT_EQ(timeless.clips.at(0).frame_rate, 30);
    EXPECT_THAT(warning_codes(timeless), ElementsAre("tick-rate-inferred"));
}

TEST(Bvh, ARefusalNamesTheLineAndTheCause) {
    EXPECT_THAT(import_error("a.bvh", bvh_leg("Xposition", "Wposition")),
                HasSubstr("line 5: expected a channel such as Xposition or Zrotation, and found 'Wposition'"));
    EXPECT_THAT(import_error("a.bvh", bvh_leg("3 Zrotation", "2")),
                HasSubstr("line 19: a frame has 9 numbers, but the hierarchy has 8 channels"));
    EXPECT_THAT(import_error("a.bvh", bvh_leg("2.5", "two")), HasSubstr("line 20: expected a number"));
}

TEST(Bvh, NoCutPassesInSilence) {
    const std::string text = data_file("leg.bvh");
    for (size_t size = 1; size + 1 < text.size(); ++size) {
        const Result<Model> model = try_import("a.bvh", text.substr(0, size));
        if (model)
            EXPECT_THAT(warning_codes(*model), ElementsAre("cut-short")) << size;
        else
            EXPECT_THAT(model.error().message, HasSubstr("cut short")) << size;
    }
}

TEST(Bvh, AChainMayBeVeryDeep) {
    constexpr size_t depth = 20'000;
    std::string text = "HIERARCHY\nROOT a\n{\n";
    for (size_t i = 1; i < depth; ++i)
        text += "JOINT a\n{\n";
    EXPECT_THAT(imported("a.bvh", text + std::string(depth, '}')).bones, SizeIs(depth));
}

} // namespace
} // namespace rigscope
