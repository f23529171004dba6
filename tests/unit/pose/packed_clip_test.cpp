#include "pose/packed_clip.h"
#include "pose/sample.h"
#include "pose/world.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"
#include <algorithm>

namespace rigscope {
namespace {

bool samples_as_its_tracks_do(const Model& model, const PackedClip& packed, double time) {
    LocalPose want = rest_pose(model).local;
    LocalPose have = want;
    sample_clip(model.clips[0], time, want);
    packed.sample(time, have);
    return std::ranges::equal(have.bones, want.bones, [](const BoneTransform& a, const BoneTransform& b) {
        return static_cast<bool>(near(to_matrix(a), to_matrix(b), 2e-5F));
    });
}

RC_GTEST_PROP(PackedClip, SamplesAsItsTracksDo, ()) {
    const Model model = any_rig();
    const PackedClip packed(std::make_shared<const Clip>(model.clips[0]));
    RC_ASSERT(samples_as_its_tracks_do(model, packed, any_number(-1, 3)));
}

TEST(PackedClip, TracksWithTimesOfTheirOwnAreTooManyToPackAndStillPlay) {
    Model model = model_of(Skeleton(100));
    model.clips = {{"apart", 101}};
    for (int bone = 0; bone < 100; ++bone) {
        Track& track = model.clips[0].tracks.emplace_back(Track{bone, Channel::Translation});
        for (int key = 0; key < 100; ++key) {
            track.times_seconds.push_back(key + bone / 100.0);
            track.values.emplace_back(key % 2, bone % 2, 0, 0);
        }
    }
    const PackedClip packed(std::make_shared<const Clip>(model.clips[0]));
    for (const double time : {0.0, 0.555, 50.123, 101.0})
        EXPECT_TRUE(samples_as_its_tracks_do(model, packed, time)) << time;
}

RC_GTEST_PROP(WorldMatrices, AreTheProductOfTheLocalOnes, ()) {
    BoneTransform sheared = any_transform();
    sheared.shear = any_vector(1);
    const Model model = model_of({{.rest = any_transform()}, {.parent = 0, .rest = sheared}});
    RC_ASSERT(near(rest_pose(model).world.bone_to_world[1], to_matrix(model.bones[0].rest) * to_matrix(sheared)));
}

RC_GTEST_PROP(WorldMatrices, ABoneThatSkipsOrSplitsItsParentsScaleStandsWhereTheProductPutsIt, ()) {
    const bool skips = any_index(2) == 0;
    const ScaleInheritance inheritance = skips ? ScaleInheritance::SkipParent : ScaleInheritance::PerComponent;
    const BoneTransform root = any_transform();
    const BoneTransform own = any_transform();
    // The sibling's parent is not the bone before it, and so is read back from memory.
    const Bone child{.parent = 0, .inheritance = inheritance, .rest = own};
    const Pose pose = rest_pose(model_of({{.rest = root}, child, child}));
    const glm::mat4 wanted = to_matrix({.translation = (to_matrix(root) * to_matrix(own))[3],
                                        .rotation = root.rotation * own.rotation,
                                        .scale = skips ? own.scale : root.scale * own.scale});
    for (const int bone : {1, 2}) {
        RC_ASSERT(near(pose.world.bone_to_world[bone], wanted));
        RC_ASSERT(glm::transpose(pose.world.bone_to_world[bone])[3] == glm::vec4(0, 0, 0, 1));
    }
}

RC_GTEST_PROP(PackedClip, PacksOriginsBetweenTheOtherChannels, ()) {
    Model model = model_of(Skeleton(2));
    model.clips = {{"all", 1}};
    for (const int bone : {0, 1}) {
        const std::array ends{any_transform(), any_transform()};
        for (const Channel channel : {Channel::Origin, Channel::Scale, Channel::Rotation, Channel::Translation})
            model.clips[0].tracks.push_back(
                {bone, channel, {0, 1}, {channel_value(ends[0], channel), channel_value(ends[1], channel)}});
    }
    RC_ASSERT(
        samples_as_its_tracks_do(model, PackedClip(std::make_shared<const Clip>(model.clips[0])), any_number(0, 1)));
}

} // namespace
} // namespace rigscope
