#include "inspect/finding.h"
#include "inspect/pops.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"

#include <cmath>

namespace rigscope {
namespace {

using AngleOfFrame = std::function<float(int)>;

Track baked_turn(int bone, const AngleOfFrame& degrees, const glm::vec3& axis = {0, 0, 1}) {
    Track track{bone, Channel::Rotation};
    for (int frame = 0; frame <= 60; ++frame) {
        track.times_seconds.push_back(frame / 30.0);
        track.values.push_back(to_track_value(glm::angleAxis(glm::radians(degrees(frame)), axis)));
    }
    return track;
}

Model arm_playing(std::vector<Track> tracks) {
    Model model = arm_model();
    model.clips = {{.name = "Take", .duration_seconds = 2, .tracks = std::move(tracks)}};
    return model;
}

float swinging(int frame) {
    return 40 * std::sin(static_cast<float>(frame) / 6);
}

/// Each as "bone@frame for frames".
std::vector<std::string> pops_in(const Model& model) {
    std::vector<std::string> lines;
    for (const Pop& pop : find_pops(instance_of(model), 0))
        lines.push_back(std::format("{}@{} for {}", pop.bone, pop.frame, pop.frames));
    return lines;
}

std::vector<std::string> pops_of_arm(const AngleOfFrame& degrees) {
    return pops_in(arm_playing({baked_turn(1, degrees)}));
}

AngleOfFrame off_by_40(int first, int last) {
    return [=](int frame) { return swinging(frame) + (frame >= first && frame <= last ? 40.0F : 0.0F); };
}

TEST(Pops, FortyDegreesAreFoundOnAnyFrameAboutAnyAxis) {
    for (int frame = 0; frame <= 60; ++frame) {
        Track track = baked_turn(1, swinging);
        glm::vec3 axis(0);
        axis[frame % 3] = frame % 2 == 0 ? 1 : -1;
        track.values[frame] =
            to_track_value(to_rotation(track.values[frame]) * glm::angleAxis(glm::radians(40.0F), axis));
        EXPECT_THAT(pops_in(arm_playing({track})), ElementsAre(std::format("1@{} for 1", frame)));
    }
}

TEST(Pops, LongerOnesNeighboursAndJumps) {
    EXPECT_THAT(pops_of_arm(off_by_40(20, 21)), ElementsAre("1@20 for 2"));
    EXPECT_THAT(pops_of_arm([](int frame) { return frame == 20 ? 40.0F : 0.0F; }), ElementsAre("1@20 for 1"));
    EXPECT_THAT(pops_of_arm([](int frame) { return off_by_40(20, 20)(frame) + (frame == 22 ? 40.0F : 0.0F); }),
                ElementsAre("1@20 for 1", "1@22 for 1"));
    EXPECT_THAT(pops_of_arm([](int frame) { return static_cast<float>(frame + (frame >= 20 ? 40 : 0)); }),
                ElementsAre("1@20 for 0"));
}

TEST(Pops, AMoveCountsByTheModelsSize) {
    const auto moved_by = [](float distance) {
        Track track{1, Channel::Translation, {0, 9 / 30.0, 10 / 30.0, 11 / 30.0, 2}, {5, {0, 1, 0, 0}}};
        track.values[2].x = distance;
        return pops_in(arm_playing({track}));
    };
    EXPECT_THAT(moved_by(0.5F), ElementsAre("1@10 for 1"));
    EXPECT_THAT(moved_by(0.02F), IsEmpty());
}

TEST(Pops, FastMotionIsNone) {
    EXPECT_THAT(pops_of_arm([](int frame) { return 100.0F * static_cast<float>(frame); }), IsEmpty());
    const AngleOfFrame bounce = [](int frame) { return 45.0F * static_cast<float>(std::abs(frame - 20)); };
    EXPECT_THAT(pops_of_arm(bounce), IsEmpty());
    const AngleOfFrame recoil = [](int frame) {
        return frame < 10 ? 0 : 45 * std::exp(static_cast<float>(10 - frame) / 3);
    };
    EXPECT_THAT(pops_of_arm(recoil), IsEmpty());
    for (const float period : {2.0F, 3.0F, 4.0F, 5.5F, 8.0F, 13.0F}) {
        const AngleOfFrame beating = [=](int frame) {
            return 60 * std::cos(6.2832F * static_cast<float>(frame) / period);
        };
        EXPECT_THAT(pops_of_arm(beating), IsEmpty()) << period;
    }
}

TEST(Pops, SteppedKeysAreNone) {
    for (const int held : {2, 3, 10}) {
        const AngleOfFrame baked = [=](int frame) { return frame / held % 2 == 0 ? 0.0F : 50.0F; };
        EXPECT_THAT(pops_of_arm(baked), IsEmpty()) << held;
    }
    Track track = baked_turn(1, off_by_40(20, 20));
    for (const int frame : {21, 20}) { // the pose before is held up to the key
        track.values.insert(track.values.begin() + frame, glm::vec4(track.values[frame - 1]));
        track.times_seconds.insert(track.times_seconds.begin() + frame, frame / 30.0 - 1e-5);
    }
    EXPECT_THAT(pops_in(arm_playing({track})), IsEmpty());
}

TEST(Pops, ACutOfTheWholePoseIsNoneButAPopBesideItIs) {
    const auto after_a_t_pose = [](int popped) {
        std::vector<Track> tracks;
        for (const int bone : {0, 1, 2, 3})
            tracks.push_back(baked_turn(bone, [=](int frame) {
                return frame == 0 ? 0 : static_cast<float>(70 + frame + (bone == 2 && frame == popped ? 40 : 0));
            }));
        Model model = model_of({{"hips"}, {"left", 0}, {"right", 0}, {"head", 0}});
        model.clips = {{.name = "Capture", .duration_seconds = 2, .tracks = tracks}};
        return pops_in(model);
    };
    EXPECT_THAT(after_a_t_pose(none), IsEmpty());
    EXPECT_THAT(after_a_t_pose(2), ElementsAre("2@2 for 1"));
}

TEST(Pops, WhatMovesNothingIsNone) {
    Model model = arm_playing({baked_turn(1, off_by_40(20, 20))});
    model.placements.resize(1); // the plate on the base
    EXPECT_THAT(pops_in(model), IsEmpty());
}

TEST(Pops, AFindingHasTheClipsOwnFrameNumberAndTellsOfTheOtherBones) {
    Model model = arm_playing(
        {baked_turn(1, off_by_40(20, 20)), baked_turn(2, [](int frame) { return frame == 20 ? 60.0F : 0.0F; })});
    model.clips[0].first_frame = 100;
    const std::vector<Finding> findings = check(instance_of(model), {.ignored = {"loop-gap", "unkeyed-bone"}});
    ASSERT_THAT(findings, SizeIs(1));
    EXPECT_EQ(findings[0].code, "motion-pop");
    EXPECT_EQ(findings[0].severity, Severity::Warning);
    EXPECT_EQ(findings[0].message,
              "clip 'Take', frame 120: bone 'hand' pops by 60° for 1 frame, and with it bone 'arm'");
    EXPECT_EQ(findings[0].bone, 2);
    EXPECT_EQ(findings[0].moment.value().frame, 120);
}

TEST(Pops, AClipOfYearsCostsNoMoreThanItsSamples) {
    Model model = arm_playing({baked_turn(1, off_by_40(20, 20))});
    model.clips[0].duration_seconds = 1e12;
    EXPECT_THAT(pops_in(model), ElementsAre("1@20 for 1"));
}

} // namespace
} // namespace rigscope
