#include "render/batches.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"
#include "view/compose.h"
#include "view/onion_skins.h"

namespace rigscope {
namespace {

class OnionSkinned : public testing::Test {
protected:
    void open(const Model& model, double time_seconds) {
        add_instance(scene, instance_of(model)).setup.program.clip = 0;
        scene.clock.time_seconds = time_seconds;
        scene.display.onion_skins = true;
        poses = evaluate(scene);
        frame_everything(scene, poses, 1);
    }

    /// Returns how much the onion skins added to the overlay.
    size_t draw() {
        compose(scene, poses, {.size = {100, 100}}, list);
        const size_t before = list.overlay.size();
        const Projection projection(scene, list.size);
        Sketch sketch(projection, 1, list.overlay);
        OnionSkins().add_to(scene, sketch, list);
        return list.overlay.size() - before;
    }

    std::vector<double> frames() const {
        std::vector<double> numbers;
        for (const OnionSkin& skin : onion_skins_of(scene))
            numbers.push_back(std::round(skin.time_seconds * 3000) / 100);
        return numbers;
    }

    Scene scene;
    std::vector<Pose> poses;
    DrawList list;
};

TEST_F(OnionSkinned, SkinsLieWholeFramesApartAndWithinTheRange) {
    open(arm_model(), 0.5);
    EXPECT_THAT(frames(), ElementsAre(12, 18, 9, 21));
    scene.display.onion_seconds = 0;
    EXPECT_THAT(frames(), ElementsAre(14, 16, 13, 17));
    scene.play.range = {0.5, 1};
    EXPECT_THAT(frames(), ElementsAre(16, 17));
    scene.display.onion_skins = false;
    EXPECT_THAT(frames(), IsEmpty());
}

TEST_F(OnionSkinned, GhostsHaveTheirOwnPosesAndStayOutOfTheSolidBatches) {
    open(arm_model(), 0.5);
    draw();
    draw();
    ASSERT_THAT(list.ghosts, SizeIs(4));
    EXPECT_EQ(list.ghosts[1].pose, pose_of(scene.instances[0], onion_skins_of(scene)[1].time_seconds));
    EXPECT_NE(list.ghosts[1].pose, poses[0]);

    Batcher batcher;
    batcher.fill(list, nullptr);
    EXPECT_EQ(batcher.batches().size(), 5 * 2);
    EXPECT_EQ(batcher.batches().back().ghost, &list.ghosts.back());
    ASSERT_EQ(batcher.near_to_far().size(), 2);
    EXPECT_EQ(batcher.near_to_far()[0]->item_count, 1);
}

TEST_F(OnionSkinned, AModelWithoutAMeshGetsSkeletons) {
    Model model = model_of(arm_model().bones);
    model.clips = {{.name = "Bend", .duration_seconds = 1, .tracks = {turning_track(1, {0, 0, 1}, 90, 1)}}};
    open(model, 0.5);
    EXPECT_GT(draw(), 0);
    EXPECT_THAT(list.ghosts, IsEmpty());
}

} // namespace
} // namespace rigscope
