#include "revise/repairs.h"
#include "support/humanoids.h"
#include "support/near.h"

namespace rigscope {
namespace {

using retarget::Part;

/// It crouches a little and drifts forwards, so its feet slide.
MadeHumanoid drifting_humanoid(const Build& build) {
    MadeHumanoid made(build);
    made.add_clip("Drift", 1, [](float time) {
        Gesture gesture{.move = {0, 0, 0.2F * time}};
        gesture.turns[retarget::role_of(Part::UpperLeg, 0)] = glm::angleAxis(-0.6F, glm::vec3(1, 0, 0));
        gesture.turns[retarget::role_of(Part::LowerLeg, 0)] = glm::angleAxis(1.2F, glm::vec3(1, 0, 0));
        gesture.turns[retarget::role_of(Part::Head)] = glm::angleAxis(std::sin(2 * time), glm::vec3(0, 1, 0));
        return gesture;
    });
    return made;
}

Pose pose_in_frame(const WorkingClip& working, double frame) {
    Pose pose;
    working.pose_at(working.clip.time_of(frame), pose);
    return pose;
}

float turn_between(const Pose& a, const Pose& b, int bone) {
    return radians_between(a.local.bones[bone].rotation, b.local.bones[bone].rotation);
}

TEST(Smoothing, TakesOutASpikeAndNothingElse) {
    const MadeHumanoid made = drifting_humanoid({});
    const LocalPose start = rest_pose(made.model).local;
    const WorkingClip sound{made.model, start, made.model.clips[0]};
    const int head = made.joints(Part::Head);
    for (const int spike : {0, 12, 30}) {
        WorkingClip working = sound;
        Track track = *working.track(head, Channel::Rotation);
        track.values.at(spike) = to_track_value(glm::angleAxis(0.7F, glm::vec3(1, 0, 0)));
        working.put(track);
        smooth_frames({1.0 * spike, 1.0 * spike}, head, working);
        for (int frame = 0; frame <= 30; ++frame) {
            const float allowed = frame != spike ? 1e-6F : spike == 12 ? 3e-3F : 0.07F; // an end holds its neighbour
            EXPECT_LT(turn_between(pose_in_frame(working, frame), pose_in_frame(sound, frame), head), allowed)
                << "frame " << frame << " with the spike at " << spike;
        }
    }
}

TEST(PinningAFoot, KeepsItOverItsSpotAndTurnedAsItWas) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const MadeHumanoid made = drifting_humanoid({.seed = seed, .has_random_axes = true});
        const LocalPose start = rest_pose(made.model).local;
        const WorkingClip sliding{made.model, start, made.model.clips[0]};
        const int ankle = made.joints(Part::Foot, 0);
        const int pinned = seed % 2 == 0 ? ankle : made.joints(Part::Toes, 0);
        ASSERT_EQ(ankle_of(made.model, pinned), ankle);
        WorkingClip working = sliding;
        pin_foot({5, 15}, pinned, working);

        const glm::vec3 spot = pose_in_frame(sliding, 5).world.pivots[pinned];
        for (int frame = 0; frame <= 30; ++frame) {
            const WorldPose was = pose_in_frame(sliding, frame).world;
            const WorldPose is = pose_in_frame(working, frame).world;
            if (frame <= 15 || frame >= 21) {
                EXPECT_TRUE(near(is.pivots[pinned], frame >= 5 && frame <= 15 ? spot : was.pivots[pinned], 1e-3F))
                    << "frame " << frame;
            }
            EXPECT_TRUE(near(glm::mat4(glm::mat3(is.bone_to_world[ankle])),
                             glm::mat4(glm::mat3(was.bone_to_world[ankle])), 1e-3F));
        }
    }
}

TEST(ClosingALoop, EndsInTheFirstPoseButKeepsTheTravel) {
    const MadeHumanoid made = drifting_humanoid({});
    const LocalPose start = rest_pose(made.model).local;
    WorkingClip open{made.model, start, made.model.clips[0]};
    const int head = made.joints(Part::Head);
    const int hips = made.joints(Part::Hips);
    Track stride = *open.track(hips, Channel::Translation);
    for (glm::vec4& value : stride.values)
        value.z *= 10;
    open.put(stride);
    WorkingClip closed = open;
    close_loop(10, closed);

    EXPECT_GT(turn_between(pose_in_frame(open, 30), pose_in_frame(open, 0), head), 0.5F);
    EXPECT_LT(turn_between(pose_in_frame(closed, 30), pose_in_frame(open, 0), head), 1e-5F);
    EXPECT_EQ(pose_in_frame(closed, 20).local, pose_in_frame(open, 20).local);
    EXPECT_TRUE(near(pose_in_frame(closed, 30).world.pivots[hips], pose_in_frame(open, 30).world.pivots[hips]));
}

} // namespace
} // namespace rigscope
