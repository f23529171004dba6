#include "clips/cut.h"
#include "load/transfer.h"
#include "pose/packed_angles.h"
#include "pose/sample.h"
#include "pose/unbaked.h"
#include "support/keyed_fbx.h"
#include "support/model_bytes.h"
#include "support/models.h"

#include <gmock/gmock.h>

#include <atomic>

namespace rigscope {
namespace {

Model with_deferred_curves(std::string_view fbx, size_t most_samples = 0) {
    const TempFolder folder;
    return import_model(folder.write("keyed.fbx", fbx), {}, {}, {.most_samples = most_samples}).value();
}

size_t unbaked_count(const Model& model) {
    return std::ranges::count_if(model.clips.at(0).tracks, [](const Track& track) { return track.angles != nullptr; });
}

float radians_apart(const Track& a, double time_in_a, const Track& b, double time_in_b) {
    return radians_between(to_rotation(sample_track(a, time_in_a)), to_rotation(sample_track(b, time_in_b)));
}

TEST(DeferredCurves, OnlyAFileWithManyKeysKeepsThemAndOnlyWhenAsked) {
    EXPECT_EQ(unbaked_count(imported("keyed.fbx", keyed_fbx(1))), 0U);
    EXPECT_EQ(unbaked_count(with_deferred_curves(keyed_fbx(1), 5000)), 0U);
    EXPECT_EQ(unbaked_count(with_deferred_curves(keyed_fbx(1, 2), 5000)), 6U);
}

TEST(DeferredCurves, BakingLaterGivesTheSamplesOfAnImportThatDefersNothing) {
    const std::vector<Track> at_once = imported("keyed.fbx", keyed_fbx(2)).clips.at(0).tracks;
    const std::vector<Track> deferred = with_deferred_curves(keyed_fbx(2)).clips.at(0).tracks;
    ASSERT_EQ(deferred.size(), at_once.size());
    for (size_t i = 0; i < deferred.size(); ++i) {
        const Track later = baked(deferred[i]);
        EXPECT_GT(later.values.size(), 100U);
        EXPECT_TRUE(later.times_seconds == at_once[i].times_seconds && later.values == at_once[i].values);
        EXPECT_EQ(later.key_times_seconds, at_once[i].key_times_seconds);
        for (const double time : {-1.0, 0.13, 0.5, 0.77, 2.0})
            EXPECT_LT(radians_apart(deferred[i], time, later, time), 2 * channel_tolerance);
    }
}

TEST(DeferredCurves, CurvesThatJumpRepeatOrAreNoNumbersAreBakedAtOnce) {
    const std::string fbx = keyed_fbx(3);
    EXPECT_EQ(unbaked_count(with_deferred_curves(replaced(fbx, "a: 8456", "a: 2"))), 0U);
    EXPECT_EQ(unbaked_count(with_deferred_curves(
                  replaced(fbx, "KeyAttrRefCount", "Post-Extrapolation: {\nType: 82\n}\nKeyAttrRefCount"))),
              0U);
    AngleCurves angles = *with_deferred_curves(fbx).clips.at(0).tracks.at(0).angles;
    Curve curve = *angles.degrees.curves[1];
    curve.keys[3].value = NAN;
    angles.degrees.curves[1] = std::make_shared<const Curve>(curve);
    EXPECT_FALSE(angles.is_smooth());
}

TEST(DeferredCurves, ACutKeepsThemAndHoldsStillPastTheEndsOfItsTake) {
    const Clip take = with_deferred_curves(keyed_fbx(4)).clips.at(0);
    const auto all = [](const Track&) { return true; };
    const Clip cut = cut_clip(take, take.frame_at(0.25), take.frame_at(0.75), all);
    EXPECT_NE(cut.tracks.at(0).angles, nullptr);
    EXPECT_LT(radians_apart(cut.tracks[0], 0.1, take.tracks[0], 0.35), 1e-6F);
    const Clip longer = cut_clip(cut, cut.frame_at(0.25), cut.frame_at(0.7), all);
    EXPECT_LT(radians_apart(longer.tracks.at(0), 0.4, take.tracks[0], 0.75), 1e-6F);
}

TEST(DeferredCurves, PackedTheyGiveTheSameTurns) {
    for (const char* flags : {"a: 8456", "a: 4"}) { // cubic, and straight
        const Model model = with_deferred_curves(replaced(keyed_fbx(7), "a: 8456", flags));
        const Clip& take = model.clips.at(0);
        Clip clip = cut_clip(take, take.frame_at(0.1), take.frame_at(0.9), [](const Track&) { return true; });
        clip.tracks.back() = take.tracks.back(); // with another range, and so left out
        std::vector<const Track*> tracks;
        tracks.reserve(clip.tracks.size());
        for (const Track& track : clip.tracks)
            tracks.push_back(&track);
        const PackedAngles packed(tracks);
        EXPECT_THAT(tracks, testing::ElementsAre(&clip.tracks.back()));
        LocalPose pose = rest_pose(model).local;
        for (const double time : {-1.0, 0.0, 0.1, 0.37, 0.8, 2.0}) {
            packed.sample(time, pose);
            for (size_t bone = 0; bone < 5; ++bone)
                EXPECT_LT(
                    radians_between(pose.bones[bone].rotation, to_rotation(sample_track(clip.tracks[bone], time))),
                    1e-6F);
        }
    }
}

TEST(DeferredCurves, TheyCrossToAnotherProcessWhole) {
    const Model sent = with_deferred_curves(keyed_fbx(5));
    const Model received = received_from(bytes_of(sent)).value();
    ASSERT_EQ(unbaked_count(received), 6U);
    EXPECT_EQ(pose_at(received, 0, 0.3).world.bone_to_world, pose_at(sent, 0, 0.3).world.bone_to_world);
}

TEST(ImportProgress, EachMeshAndTrackIsReported) {
    const TempFolder folder;
    std::atomic<int> pieces = 0;
    ASSERT_TRUE(import_model(folder.write("keyed.fbx", keyed_fbx(6, 2)), {}, {.on_progress = [&] { ++pieces; }}));
    EXPECT_EQ(pieces, 1 + 2 * 6);
}

} // namespace
} // namespace rigscope
