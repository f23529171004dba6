#include "drivers/solvers.h"
#include "pose/deform.h"
#include "pose/sample.h"
#include "pose/world.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gtest/gtest.h>

namespace rigscope {
namespace {

TEST(StageContractsDeathTest, APoseOrAnIndexOfAnotherModelAsserts) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const Model model = arm_model();
    Pose pose = rest_pose(model);
    Pose small = rest_pose(model_of({{"alone"}}));
    const Limits limits;
    Poser poser(model.bones, limits, pose);
    EXPECT_DEATH(compute_world(model.bones, small.local.bones, {}, pose.world), "assertion failed: local.size");
    EXPECT_DEATH(apply_edits({{3, {}}}, pose.local.bones), "assertion failed: has_only_indices_of");
    EXPECT_DEATH(sample_clip(model.clips[0], 0, small.local), "assertion failed: has_room_for");
    EXPECT_DEATH(posed_positions(model, model.placements[1], small), "assertion failed: pose.world");
    EXPECT_DEATH(pose_at(model, 1, 0), "assertion failed: has_clips_of");
    EXPECT_DEATH(solve(Reach{.bone = 1}, {}, {}, poser), "assertion failed: fits");
}

} // namespace
} // namespace rigscope
