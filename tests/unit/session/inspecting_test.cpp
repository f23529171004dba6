#include "support/desk.h"

namespace rigscope {
namespace {

TEST_F(ScriptDesk, AnswersQuestionsAboutTheModel) {
    EXPECT_EQ(run("vertex body 2").answer, "Vertex 2 of body: body 100%");
    EXPECT_EQ(run("measure 0,0,0 3,4,0").answer, "5 m");
    EXPECT_THAT(run("size").answer, testing::HasSubstr(" m tall, "));
    EXPECT_FALSE(session().can_undo());
    EXPECT_THAT(refusal("vertex body 3"), testing::HasSubstr("has 3 vertices"));
    EXPECT_THAT(refusal("vertex bdy 0"), testing::HasSubstr("no mesh is named 'bdy'; the nearest: 'body'"));
}

TEST_F(ScriptDesk, SwitchesAMapOffAsAViewSetting) {
    run(std::format("open \"{}\"", os::path_to_utf8(sample_path("tank.fbx"))));
    const std::string material = material_names(*instance().model)[0];
    run(std::format("map \"{0}\" normal off\nmap \"{0}\" normal off", material));
    EXPECT_THAT(scene().display.hidden_maps, testing::ElementsAre(HiddenMap{material, MapKind::Normal}));
    EXPECT_FALSE(session().can_undo());
    EXPECT_THAT(refusal(std::format("map \"{}\" sheen-color off", material)),
                testing::HasSubstr("has no sheen-color map"));
    run(std::format("map \"{}\" normal", material));
    EXPECT_THAT(scene().display.hidden_maps, testing::IsEmpty());
}

} // namespace
} // namespace rigscope
