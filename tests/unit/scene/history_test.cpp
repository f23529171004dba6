#include "scene/bone_text.h"
#include "scene/history.h"
#include "scene/named_pose.h"
#include "support/models.h"

#include <gtest/gtest.h>

namespace rigscope {
namespace {

TEST(History, UndoesWorkAndLeavesTheViewAlone) {
    Scene scene{.instances = {instance_of(model_of({{"turret"}}))}};
    History history;
    history.reset(scene);
    scene.camera.yaw_degrees = 5;
    scene.clock.time_seconds = 2;
    EXPECT_FALSE(history.record(scene));

    scene.instances[0].setup.edits[0].scale.x = 2;
    history.record(scene);
    scene.display.wireframe = true;
    history.undo(scene);
    EXPECT_FALSE(scene.display.wireframe);
    history.undo(scene);
    EXPECT_TRUE(scene.instances[0].setup.edits.empty());
    EXPECT_EQ(std::tie(scene.camera.yaw_degrees, scene.clock.time_seconds), std::tuple(5, 2));
    history.redo(scene);
    EXPECT_EQ(scene.instances[0].edit_of(0).scale.x, 2);

    scene.ground = GroundKind::None;
    history.record(scene);
    EXPECT_FALSE(history.can_redo());
}

TEST(Pins, LimitTheArrowKeysToo) {
    Instance tank = instance_of(model_of({{"turret"}}));
    tank.setup.pins = {{"yaw", 0, Space::Local, 1, -30, 45}};
    drive(tank, KeyPair::LeftRight, none, 2);
    EXPECT_EQ(tank.edit_of(0).in(Space::Local).turn_degrees.y, 45);
}

TEST(NamedPose, GoesToAnotherModelByBonePath) {
    Instance from = instance_of(model_of({{"hull"}, {"gun", 0}, {"flag", 0}}));
    Instance to = instance_of(model_of({{"hull"}, {"wheel", 0}, {"gun", 0}}));
    from.setup.edits[1].scale.x = from.setup.edits[2].scale.x = 3;
    store_pose(from, "big");
    EXPECT_EQ(copy_pose(from.setup.poses.at(0), *from.model, to), 1);
    EXPECT_EQ(to.setup.edits, (BoneEdits{{2, from.edit_of(1)}}));
    EXPECT_EQ(to.setup.poses.at(0).name, "big");
}

TEST(BoneText, AMatrixInEachSyntax) {
    const glm::mat4 matrix = to_matrix({{1.5F, -2, 1e-7F}});
    const std::string rows = "(\n    1.0f, 0.0f, 0.0f, 0.0f,\n    0.0f, 1.0f, 0.0f, 0.0f,\n    0.0f, 0.0f, 1.0f, "
                             "0.0f,\n    1.5f, -2.0f, 1e-07f, 1.0f)";
    EXPECT_EQ(matrix_text(matrix, Syntax::Glm), "glm::mat4" + rows);
    EXPECT_EQ(matrix_text(matrix, Syntax::Xna), "new Matrix" + rows);
    EXPECT_EQ(matrix_text(matrix, Syntax::Json),
              "[1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,1.5,-2.0,1e-07,1.0]");
}

} // namespace
} // namespace rigscope
