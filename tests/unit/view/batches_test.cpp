#include "pose/deform.h"
#include "render/batches.h"
#include "scene/arrange.h"
#include "scene/evaluate.h"
#include "support/allocations.h"
#include "support/models.h"
#include "view/compose.h"

#include <gtest/gtest.h>

namespace rigscope {
namespace {

class Crowd : public testing::Test {
protected:
    void SetUp() override {
        add_instance(scene, instance_of(import_model(sample_path("robot.fbx")).value())).setup.program.clip = 0;
        add_copies(scene, 400);
        frame_everything(scene, evaluate(scene), 1);
    }

    const Batch& draw_frame() {
        scene.clock.time_seconds += 0.01;
        evaluator.evaluate(scene, poses);
        compose(scene, poses, {.size = {100, 100}}, list);
        batcher.fill(list, nullptr);
        return batcher.batches()[0];
    }

    int robots_in_picture() const {
        const glm::mat4 world_to_clip = list.view_to_clip * list.world_to_view;
        return static_cast<int>(std::ranges::count_if(poses, [&](const Pose& pose) {
            return std::ranges::any_of(outline_points(*scene.instances[0].model, pose), [&](const glm::vec3& point) {
                const glm::vec4 clip = world_to_clip * glm::vec4(point, 1);
                return std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w;
            });
        }));
    }

    Scene scene;
    Evaluator evaluator;
    std::vector<Pose> poses;
    DrawList list;
    Batcher batcher;
};

TEST_F(Crowd, IsOneBatchAndWhatIsOutOfViewIsLeftForTheShadow) {
    EXPECT_EQ(draw_frame().in_view, 400);
    EXPECT_EQ(batcher.batches().size(), 1);
    scene.camera.zoom(0.1F);
    const Batch& batch = draw_frame();
    EXPECT_EQ(batch.shown, 400);
    const int seen = robots_in_picture();
    EXPECT_GT(seen, 0);
    EXPECT_GE(batch.in_view, seen);
    EXPECT_LE(batch.in_view, seen + 20); // boxes reach past the skin, by up to one robot in each of the 20 rows

    scene.camera.pitch_degrees = 90;
    EXPECT_LT(draw_frame().in_view, 100);
}

TEST_F(Crowd, ASkinIsInViewWhereItsJointsAre) {
    scene.instances.resize(1);
    scene.instances[0].setup.edits[0].in(Space::Local).move = {1000, 0, 0};
    frame_everything(scene, evaluate(scene), 1);
    EXPECT_EQ(draw_frame().in_view, 1);
}

TEST_F(Crowd, AMorphIsInViewWhereItsWeightTakesIt) {
    scene.instances.resize(1);
    scene.instances[0].setup.morph_weights[0] = 10000;
    const Model& robot = *scene.instances[0].model;
    const std::vector<glm::vec3> points = outline_points(robot, evaluate(scene)[0]);
    scene.camera.target = std::ranges::max(points, {}, [](const glm::vec3& point) { return glm::length(point); });
    scene.camera.distance = robot.rest_bounds.diagonal();
    EXPECT_EQ(draw_frame().in_view, 1);
    scene.instances[0].setup.morph_weights[0] = 0;
    EXPECT_EQ(draw_frame().in_view, 0);
}

TEST_F(Crowd, AllocatesNothingPerFrame) {
    scene.instances.resize(16); // few enough for one thread, whose buffers have then all grown
    draw_frame();
    const size_t before = allocation_count();
    for (int frame = 0; frame < 5; ++frame)
        draw_frame();
    EXPECT_EQ(allocation_count(), before);
}

} // namespace
} // namespace rigscope
