#include "scene/evaluate.h"
#include "scene/world_edit.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"
#include "view/gizmo.h"
#include "view/pick.h"

namespace rigscope {
namespace {

/// Under an uneven scale no local turn equals a world one, so these have even scales, mirrored or not.
Instance any_edited_instance(int& bone) {
    Model model = any_rig();
    for (Bone& each : model.bones)
        each.rest.scale = glm::vec3(each.rest.scale.x, std::abs(each.rest.scale.x), std::abs(each.rest.scale.x));
    Instance instance = instance_of(model);
    bone = any_index(model.bones.size());
    instance.set_edit(bone, any_edit());
    return instance;
}

RC_GTEST_PROP(WorldEditor, StoresTheEqualLocalTurn, ()) {
    int bone = 0;
    Instance instance = any_edited_instance(bone);
    const Pose before = pose_of(instance);
    const glm::vec3 axis = any_rotation() * glm::vec3(1, 0, 0);
    const float degrees = any_number(-200, 200);
    const BoneEdit edit = WorldEditor(instance, before, bone, 0).turned(axis, degrees);
    RC_ASSERT(edit.in(Space::World) == instance.edit_of(bone).in(Space::World));
    instance.set_edit(bone, edit);

    const glm::mat3 turn = glm::mat3_cast(glm::angleAxis(glm::radians(degrees), axis));
    RC_ASSERT(near(glm::mat4(glm::mat3(pose_of(instance).world.bone_to_world[bone])),
                   glm::mat4(turn * glm::mat3(before.world.bone_to_world[bone])), 2e-3F));
    RC_ASSERT(near(pose_of(instance).world.pivots[bone], before.world.pivots[bone]));
}

RC_GTEST_PROP(WorldEditor, MovesThePivotByTheOffset, ()) {
    int bone = 0;
    Instance instance = any_edited_instance(bone);
    const Pose before = pose_of(instance);
    const glm::vec3 offset = any_vector(3);
    instance.set_edit(bone, WorldEditor(instance, before, bone, 0).moved(offset));
    RC_ASSERT(near(pose_of(instance).world.pivots[bone], before.world.pivots[bone] + offset, 1e-3F));
}

TEST(Gizmo, DragsGiveTheAmountUnderThePointer) {
    const Projection projection(Scene{}, {800, 600});
    const auto dragged = [&](Tool tool, int handle, const auto& end_of, bool snap) {
        const Gizmo gizmo(tool, {1, 0, 0}, glm::mat3(1), projection, 1);
        const glm::vec2 start = projection.to_pixel(gizmo.point_of(handle)).value();
        EXPECT_EQ(gizmo.handle_at(projection, start), handle);
        GizmoDrag drag(gizmo, handle, projection, start);
        drag.update(projection.to_pixel(end_of(gizmo)).value(), snap);
        return drag;
    };
    const auto round_the_ring = [](const Gizmo& gizmo) { return gizmo.point_of(1, 41); };
    EXPECT_NEAR(dragged(Tool::Rotate, 1, round_the_ring, false).angle_degrees(), 41, 0.01);
    EXPECT_EQ(dragged(Tool::Rotate, 1, round_the_ring, true).angle_degrees(), 45);
    EXPECT_TRUE(
        near(dragged(
                 Tool::Move, 2, [](const Gizmo& gizmo) { return gizmo.point_of(2) + glm::vec3(0, 0, 1.5F); }, false)
                 .offset(),
             {0, 0, 1.5F}));
    EXPECT_FLOAT_EQ(
        dragged(
            Tool::Scale, 0, [](const Gizmo& gizmo) { return 2.0F * gizmo.point_of(0) - gizmo.pivot; }, false)
            .factor(),
        2);
}

TEST(Pick, ASkinGivesItsStrongestBoneUnlessThatIsHidden) {
    Scene scene;
    add_instance(scene, instance_of(import_model(sample_path("robot.fbx")).value()));
    const auto picked_at = [&](const glm::vec3& point) {
        const std::vector<Pose> poses = evaluate(scene);
        frame_everything(scene, poses, 1);
        scene.camera.yaw_degrees = scene.camera.pitch_degrees = 0;
        const Projection projection(scene, {600, 600});
        const int bone = pick(scene, poses, projection, projection.to_pixel(point).value(), 1).bone;
        return bone == none ? "" : scene.instances[0].model->bones[bone].name;
    };
    EXPECT_EQ(picked_at({0, 1.1F, 0}), "head");
    EXPECT_EQ(picked_at({0.6F, 1.1F, 0}), "");
    scene.instances[0].setup.hidden = {3};
    EXPECT_EQ(picked_at({0, 1.1F, 0}), "");
    scene.instances[0].setup.hidden = {};
    scene.display.skeleton = true;
    EXPECT_EQ(picked_at({0, 0.89F, 0}), "neck");
}

} // namespace
} // namespace rigscope
