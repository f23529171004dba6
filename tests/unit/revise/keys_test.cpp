#include "pose/world.h"
#include "revise/bake_keys.h"
#include "revise/keys.h"
#include "support/arbitrary.h"
#include "support/matchers.h"
#include "support/near.h"

namespace rigscope {
namespace {

std::vector<double> frames_of_keys(const std::vector<MorphKey>& keys) {
    std::vector<double> frames(keys.size());
    std::ranges::transform(keys, frames.begin(), &MorphKey::frame);
    return frames;
}

/// Without pivots and uneven scales, under which a world turn has no local twin.
Model any_even_rig() {
    Model model = any_rig();
    for (Bone& bone : model.bones)
        bone.rest = {bone.rest.translation, bone.rest.rotation};
    for (Clip& clip : model.clips)
        std::erase_if(clip.tracks, [](const Track& track) { return track.channel > Channel::Rotation; });
    return model;
}

BoneEdit any_even_edit() {
    BoneEdit edit = any_edit();
    edit.scale = glm::vec3(1);
    return edit;
}

Pose edited_pose(const WorkingClip& working, double frame, const BoneEdits& edits) {
    Pose pose;
    working.pose_at(working.clip.time_of(frame), pose);
    apply_edits(edits, pose.local.bones);
    compute_world(working.model.bones, pose.local.bones, edits, pose.world);
    return pose;
}

void assert_same_world(const Pose& have, const Pose& want) {
    for (size_t bone = 0; bone < want.world.bone_to_world.size(); ++bone)
        RC_ASSERT(near(have.world.bone_to_world[bone], want.world.bone_to_world[bone], 5e-3F));
}

TEST(Keys, EaseGoStraightOrHold) {
    const std::vector<MorphKey> keys{{10, 0}, {20, 1, Ease::Linear}, {30, 3, Ease::Stepped}, {40, 7}};
    EXPECT_EQ(offset_at(keys, -5), 0);
    EXPECT_FLOAT_EQ(offset_at(keys, 12.5), 0.15625F);
    EXPECT_FLOAT_EQ(offset_at(keys, 15), 0.5F);
    EXPECT_FLOAT_EQ(offset_at(keys, 22.5), 1.5F);
    EXPECT_EQ(offset_at(keys, 39.99), 3);
    EXPECT_EQ(offset_at(keys, 40), 7);
    EXPECT_EQ(offset_at(keys, 1000), 7);
}

TEST(Keys, TakeThePlaceOfThoseThatTheyLandOn) {
    Revision revision;
    revision.morph_keys = {{0, {{0, 1}, {5, 2}, {10, 3}}}, {1, {{5, 4}}}};
    move_keys(revision, {{0, 5}, {}, {0}}, [](double frame) { return frame + 5; });
    EXPECT_EQ(revision.morph_keys[0], (std::vector<MorphKey>{{5, 1}, {10, 2}}));
    copy_keys(revision, {{5, 5}}, [](double frame) { return frame - 4; });
    EXPECT_THAT(frames_of_keys(revision.morph_keys[0]), ElementsAre(1, 5, 10));
    EXPECT_THAT(frames_of_keys(revision.morph_keys[1]), ElementsAre(1, 5));
    delete_keys(revision, {{0, 7}});
    EXPECT_EQ(revision.morph_keys.size(), 1);
    EXPECT_THAT(frames_of_keys(revision.morph_keys[0]), ElementsAre(10));
}

RC_GTEST_PROP(BakedKeys, PoseEachFrameAsEditsWouldAndLeaveTheRestAlone, ()) {
    const Model model = any_even_rig();
    const LocalPose start = rest_pose(model).local;
    const WorkingClip before{model, start, model.clips[0]};
    Revision revision;
    for (int count = 0; count < 2; ++count) {
        const auto ease = static_cast<Ease>(any_index(3));
        revision.bone_keys[any_index(model.bones.size())] = {
            {3, {}, ease}, {5, any_even_edit(), ease}, {6, any_even_edit(), ease}, {9, {}}};
    }
    WorkingClip after = before;
    bake_keys(revision, {0, 12}, after);

    for (int frame = 0; frame <= 12; ++frame) {
        BoneEdits edits;
        for (const auto& [bone, keys] : revision.bone_keys)
            edits[bone] = offset_at(keys, frame);
        assert_same_world(edited_pose(after, frame, {}), edited_pose(before, frame, edits));
    }
    for (const Track& track : before.clip.tracks) {
        const Track& keyed = *after.track(track.target, track.channel);
        for (size_t i = 0; i < track.values.size(); ++i) {
            const auto same = std::ranges::find(keyed.times_seconds, track.times_seconds[i]);
            if (const double frame = before.clip.frame_at(track.times_seconds[i]); frame <= 3 || frame >= 9)
                RC_ASSERT(keyed.values.at(same - keyed.times_seconds.begin()) == track.values[i]);
        }
    }
}

RC_GTEST_PROP(BakedKeys, TakeInAnEditWithoutMovingThePose, ()) {
    const Model model = any_even_rig();
    const LocalPose start = rest_pose(model).local;
    const auto baked = [&](int bone, const BoneEdit& offset) {
        Revision revision;
        revision.bone_keys[bone] = {{4, offset}};
        WorkingClip working{model, start, model.clips[0]};
        bake_keys(revision, {0, 12}, working);
        return working;
    };
    const int bone = any_index(model.bones.size());
    BoneEdit offset = any_even_edit();
    if (any_index(2) == 0)
        offset.in(Space::World) = {};
    BoneEdits edits{{bone, any_even_edit()}};
    if (any_index(2) == 0)
        edits[bone].in(Space::World) = {};

    const Pose unedited = edited_pose(baked(bone, offset), 4, {});
    const BoneEdit both = combined_offset(offset, without_world_parts(model.bones, edits, unedited).at(bone),
                                          unedited.local.bones[bone].rotation);
    assert_same_world(edited_pose(baked(bone, both), 4, {}), edited_pose(baked(bone, offset), 4, edits));
}

} // namespace
} // namespace rigscope
