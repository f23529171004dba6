#include "import/read_error.h"
#include "import/xsi/reader.h"
#include "pose/deform.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"

#include <algorithm>
#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::array<const char*, 3> flag_files{"flag-0101.xsi", "flag-0360.xsi", "flag-0600.xsi"};

void expect_the_flag(const Model& model) {
    EXPECT_THAT(bone_names(model), ElementsAre("pole", "arm"));
    EXPECT_THAT(warning_codes(model), ElementsAre("texture-missing"));
    EXPECT_EQ(model.textures.at(0).name, R"(C:\art\cloth.pic)");
    const Material& material = model.materials.at(0);
    EXPECT_TRUE(near(material.diffuse, {1, 0, 0}));
    EXPECT_TRUE(near(material.ambient, {0, 0, 1}));
    EXPECT_FLOAT_EQ(material.specular.r, 1);
    const Vertex& tip = model.meshes.at(0).vertices.at(1);
    EXPECT_EQ(std::tie(tip.normal, tip.uv, tip.color),
              std::tuple(glm::vec3(0, 0, 1), glm::vec2(1, 0.5F), glm::u8vec4(0, 255, 0, 255)));
    ASSERT_EQ(model.clips.size(), 1);
    EXPECT_EQ(std::tie(model.clips[0].first_frame, model.clips[0].duration_seconds), std::tuple(1, 1));
    EXPECT_TRUE(near(posed_positions(model, model.placements[0], rest_pose(model))[1], {7, 3, 0}));
    EXPECT_TRUE(near(posed_positions(model, model.placements[0], pose_at(model, 0, 1))[1], {5, 5, 0}));
}

TEST(Xsi, EveryVersionGivesOneSceneHoweverItIsSaved) {
    for (const char* name : flag_files) {
        SCOPED_TRACE(name);
        const std::string text = data_file(name);
        for (const std::string& variant : {text, replaced(text, "\n", "\r\n"), replaced(text, " {", "\n{"),
                                           replaced(text, ",", ";"), "\xEF\xBB\xBF" + text})
            expect_the_flag(imported("FLAG.XSI", variant));
    }
}

/// The height of the arm at a quarter of a second, on a curve from 0 at frame 1 to 8 at frame 31.
float height_on(const std::string& keys) {
    const std::string text = replaced(data_file("flag-0360.xsi"), R"("ROTATION-Z", "LINEAR", 1, 1, 2, 1,0, 31,90,)",
                                      R"("TRANSLATION-Y", )" + keys);
    return world_point(pose_at(imported("a.xsi", text), 0, 0.25), 1).y;
}

TEST(Xsi, EachKindOfCurve) {
    EXPECT_NEAR(height_on(R"("CONSTANT", 1, 1, 2, 1,0, 31,8)"), 0, 1e-3);
    EXPECT_NEAR(height_on(R"("LINEAR", 1, 1, 2, 1,0, 31,8)"), 2, 1e-3);
    // 8 (3t² - 2t³) is 1.25, and a slope of 0.1 a frame adds 3 t (1 - t)².
    EXPECT_NEAR(height_on(R"("HERMITE", 1, 3, 2, 1,0,0,0.1, 31,8,0,0)"), 1.671875, 1e-3);
    EXPECT_NEAR(height_on(R"("CUBIC", 1, 5, 2, 1,0,-10,-1,10,1, 31,8,-10,0,10,0)"), 1.671875, 1e-3);
}

TEST(Xsi, EulerKeysMakeWholeTurns) {
    const std::string text =
        replaced(data_file("flag-0101.xsi"), "0; 2; 1; 4; 1,0,0,0;;, 31; 4; -0.70710678,0,0,0.70710678",
                 "3; 2; 1; 3; 0,0,0;;, 31; 3; 0,0,360");
    EXPECT_TRUE(near(world_point(pose_at(imported("a.xsi", text), 0, 0.25), 1, {1, 0, 0}), {5, 4, 0}));
}

TEST(Xsi, AShapeAnimationPassesThroughItsShapes) {
    const Model model = imported("a.xsi", replaced(data_file("flag-0360.xsi"), "// more of the mesh", R"(
        SI_ShapeAnimation { "LINEAR", 3,
            SI_Shape SHP-a { 1, "INDEXED", 0, "POSITION" }
            SI_Shape SHP-b { 1, "INDEXED", 1, "POSITION", 1, 2,1,6 }
            SI_Shape SHP-c { 1, "INDEXED", 1, "POSITION", 1, 2,1,2 }
            SI_FCurve { "pole", "SHPANIM-1", "LINEAR", 1, 1, 2, 1,0, 31,2 } })"));
    EXPECT_NEAR(posed_bounds(model, pose_at(model, 0, 0.5)).high.z, 6, 1e-3);
    EXPECT_NEAR(posed_bounds(model, pose_at(model, 0, 0.75)).high.z, 4, 1e-3);
}

TEST(Xsi, TheShapesOfVersion6AreOffsets) {
    const Model model = imported("a.xsi", replaced(data_file("flag-0600.xsi"), "XSI_VertexList", R"(
        XSI_ShapeAnimation { "LINEAR", 2,
            SI_FCurve { "pole", "SHPANIM-1", "LINEAR", 1, 1, 2, 1,0, 31,1 }
            XSI_Shape SHP-a { "INDEXED", XSI_SubComponentAttributeList a { "POSITION", "FLOAT4", 1, 2, 1,0,0 } }
            XSI_Shape SHP-b { "INDEXED", XSI_SubComponentAttributeList b { "POSITION", "FLOAT4", 1, 2, 1,0,6 } } }
        XSI_VertexList)"));
    EXPECT_THAT(warning_codes(model), ElementsAre("texture-missing"));
    const Bounds halfway = posed_bounds(model, pose_at(model, 0, 0.5));
    EXPECT_NEAR(halfway.high.x, 5 + 2 + 1, 1e-3);
    EXPECT_NEAR(halfway.high.z, 3, 1e-3);
}

TEST(Xsi, FileInformationAndUnknownTemplates) {
    const Model model =
        imported("a.xsi", data_file("flag-0360.xsi") + "SI_Blob a { 1, Inner { } } SI_Blob { } SI_NurbsSurface { }");
    EXPECT_EQ(model.source.facts.at(1).label + model.source.facts.at(1).value, "AuthorThe tests");
    EXPECT_EQ(model.warnings.at(0).message,
              "skipped 3 templates that Rigscope does not read: 2 SI_Blob, 1 SI_NurbsSurface");
}

TEST(Xsi, ErrorsSayWhichItIs) {
    EXPECT_THAT(import_error("a.xsi", "xsi 0360bin 0032 ..."), HasSubstr("a.xsi: this is a binary dotXSI file"));
    EXPECT_THAT(
        import_error("a.xsi", replaced(data_file("flag-0360.xsi"), "3, \"POSITION\"", "3000000000, \"POSITION\"")),
        HasSubstr("line 10: SI_Shape SHP-pole-ORG is damaged: it claims 3000000000 items"));
}

TEST(Xsi, EveryCutInsideABlockIsRefused) {
    for (const char* name : flag_files) {
        const std::string text = data_file(name);
        for (size_t size = 0; size < text.size(); ++size) {
            const std::string cut = text.substr(0, size);
            if (std::ranges::count(cut, '{') != std::ranges::count(cut, '}')) {
                EXPECT_THROW(xsi::read(cut), CutShort) << name << size;
            }
        }
    }
}

RC_GTEST_PROP(Xsi, ADamagedFileIsReadOrRefused, ()) {
    std::string text = data_file(flag_files.at(any_index(3)));
    for (int change = 0; change < 3; ++change)
        text[any_index(text.size())] = std::string_view("0123456789-,\"{} ")[any_index(16)];
    const Result<Model> model = try_import("a.xsi", text);
    RC_ASSERT((model ? !model->bones.empty() : model.error().message.contains("a.xsi: ")));
}

} // namespace
} // namespace rigscope
