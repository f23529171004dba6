#include "inspect/review.h"
#include "support/humanoids.h"
#include "support/matchers.h"
#include "support/models.h"

#include <cmath>

namespace rigscope {
namespace {

constexpr float stride_speed = 0.8F; ///< in legs a second

/// From its place at rest: a foot is down for the first 0.6 s of each second, and then swings forward.
glm::vec3 stepping_foot(float time) {
    const float phase = time - std::floor(time);
    if (phase < 0.6F)
        return {0, 0, stride_speed * (0.3F - phase)};
    const float swing = (phase - 0.6F) / 0.4F;
    return {0, 0.2F * std::sin(glm::pi<float>() * swing), stride_speed * 0.6F * (swing - 0.5F)};
}

/// The feet stay flat, and the hips are a tenth of a leg lower than at rest.
Gesture with_feet_at(const std::array<glm::vec3, 2>& feet, float travelled) {
    using retarget::Part;
    Gesture gesture{.move = {0, -0.1F, travelled}};
    for (const int side : retarget::both_sides) {
        const glm::vec2 reach(feet.at(side).z, 0.9F - feet.at(side).y);
        const float bend = std::acos(glm::length(reach));
        const float thigh = -std::atan2(reach.x, reach.y) - bend;
        for (const auto& [part, radians] :
             {std::pair(Part::UpperLeg, thigh), {Part::LowerLeg, 2 * bend}, {Part::Foot, -thigh - 2 * bend}})
            gesture.turns[retarget::role_of(part, side)] = glm::angleAxis(radians, glm::vec3(1, 0, 0));
    }
    return gesture;
}

Review review_of_walk(float root_speed, const Build& build = {.has_fingers = false}) {
    MadeHumanoid walker(build);
    walker.add_clip("Go", 2, [=](float time) {
        return with_feet_at({stepping_foot(time), stepping_foot(time + 0.5F)}, root_speed * time);
    });
    return review(instance_of(walker.model));
}

std::vector<Finding> slides_among(const Review& reviewed) {
    std::vector<Finding> slides = reviewed.findings;
    std::erase_if(slides, [](const Finding& finding) { return finding.code != "foot-slide"; });
    return slides;
}

TEST(Gait, AWalkHasItsGroundSpeedInPlaceOrNot) {
    for (const float root_speed : {0.0F, stride_speed}) {
        const Review reviewed = review_of_walk(root_speed);
        const Gait& gait = reviewed.gaits.at(0);
        EXPECT_NEAR(gait.root_speed, root_speed, 1e-3);
        EXPECT_NEAR(gait.ground_speed.value(), stride_speed, 1e-3);
        EXPECT_NEAR(gait.ground_velocity.z, root_speed - stride_speed, 1e-3);
        EXPECT_THAT(slides_among(reviewed), IsEmpty());
        ASSERT_THAT(gait.feet, SizeIs(2));
        ASSERT_THAT(gait.feet[0].contacts, SizeIs(2));
        EXPECT_NEAR(gait.feet[0].contacts[1].first_seconds, 1, 0.01);
        EXPECT_NEAR(gait.feet[0].contacts[1].last_seconds, 1.6, 0.01);
    }
}

TEST(Gait, SizeAndAxesDoNotMatter) {
    const Build giant{.has_random_axes = true,
                      .has_fingers = false,
                      .leg = 50,
                      .facing = glm::angleAxis(glm::half_pi<float>(), glm::vec3(1, 0, 0)),
                      .up = UpAxis::PlusZ};
    EXPECT_NEAR(review_of_walk(0, giant).gaits.at(0).ground_speed.value(), 50 * stride_speed, 0.05);
}

TEST(Gait, ARootThatOutrunsOrLagsTheStrideSlidesTheFeet) {
    for (const float factor : {0.5F, 1.5F}) {
        const Review reviewed = review_of_walk(factor * stride_speed);
        EXPECT_NEAR(reviewed.gaits.at(0).ground_speed.value(), stride_speed, 1e-3);
        const std::vector<Finding> slides = slides_among(reviewed);
        ASSERT_THAT(slides, SizeIs(4));
        EXPECT_THAT(slides[0].message, testing::MatchesRegex("clip 'Go', frames 0 to 18: bone .* slides 0.24 m .*"));
        EXPECT_EQ(slides[0].bone, reviewed.gaits[0].feet[0].bone);
        EXPECT_EQ(slides[1].moment.value().frame, 15);
    }
}

TEST(Gait, OneFootOfAStandingFigureSlides) {
    MadeHumanoid stander({.has_fingers = false});
    for (const float distance : {0.0F, 0.3F})
        stander.add_clip("Stand", 2, [=](float time) {
            return with_feet_at({glm::vec3(0), {0, 0, distance * glm::clamp(2 * time - 2, 0.0F, 1.0F)}}, 0);
        });
    const Review reviewed = review(instance_of(stander.model));
    EXPECT_EQ(reviewed.gaits.at(0).ground_speed, 0);
    const std::vector<Finding> slides = slides_among(reviewed);
    ASSERT_THAT(slides, SizeIs(1));
    EXPECT_EQ(slides[0].bone, stander.joints(retarget::Part::Foot, retarget::right_side));
    const Moment& moment = slides[0].moment.value();
    EXPECT_EQ(std::tuple(moment.clip, moment.frame, moment.last_frame), std::tuple(1, 30.0, 45.0));
}

/// Four legs and a tail that reaches the ground, trotting in place. Its unit is a centimetre.
Model trotter() {
    Skeleton bones{{.name = "body", .kind = BoneKind::Joint, .rest = {.translation = {0, 100, 0}}}};
    const auto add_chain = [&](const glm::vec3& start, int links) {
        for (int link = 0; link <= links; ++link)
            bones.push_back({.name = std::format("j{}", bones.size()),
                             .parent = link == 0 ? 0 : static_cast<int>(bones.size()) - 1,
                             .kind = BoneKind::Joint,
                             .rest = {.translation = link == 0 ? start : glm::vec3(0, -100 / links, 0)}});
    };
    Clip trot{.name = "Trot", .duration_seconds = 1};
    for (int leg = 0; leg < 4; ++leg) {
        add_chain({leg % 2 == 0 ? 20 : -20, 0, leg < 2 ? 60 : -60}, 2);
        Track& track = trot.tracks.emplace_back(Track{static_cast<int>(bones.size()) - 1, Channel::Translation});
        for (int frame = 0; frame <= 30; ++frame) {
            const float time = static_cast<float>(frame) / 30 + (leg % 3 == 0 ? 0 : 0.5F);
            track.times_seconds.push_back(frame / 30.0);
            track.values.emplace_back(bones.back().rest.translation + 100.0F * stepping_foot(time), 0);
        }
    }
    add_chain({0, 0, -90}, 4);
    Model model = model_of(bones);
    model.source.meters_per_unit = 0.01;
    model.clips = {trot};
    return model;
}

TEST(Gait, FourLegs) {
    const Gait gait = measure_gaits(instance_of(trotter())).at(0);
    EXPECT_THAT(gait.feet, SizeIs(4));
    EXPECT_EQ(describe_speeds(gait), "ground 0.8 m/s, root 0 m/s");
}

TEST(Gait, ARunsLandingsDoNotSlowIt) {
    // Of five steps on the ground, only two are at the full 3 m/s.
    constexpr std::array<float, 6> places{15, 10, 0, -10, -15, -20};
    Model model = trotter();
    for (Track& track : model.clips[0].tracks) {
        for (size_t frame = 0; frame < track.values.size(); ++frame)
            track.values[frame] =
                frame < places.size() ? glm::vec4(0, -50, places.at(frame), 0) : glm::vec4(0, -20, 0, 0);
    }
    EXPECT_NEAR(measure_gaits(instance_of(model)).at(0).ground_speed.value(), 3, 1e-3);
}

TEST(Gait, WithoutFeetOnlyTheRootTells) {
    Model model = model_of({{.name = "cart"}, {.name = "pole", .parent = 0, .rest = {.translation = {0, 1, 0}}}});
    model.clips = {{.name = "Roll",
                    .duration_seconds = 2,
                    .tracks = {{0, Channel::Translation, {0, 2}, {glm::vec4(0), glm::vec4(6, 5, 8, 0)}}}},
                   {.name = "Pose"}};
    const std::vector<Gait> gaits = measure_gaits(instance_of(model));
    EXPECT_EQ(describe_speeds(gaits.at(0)), "root 5 m/s");
    EXPECT_EQ(describe_speeds(gaits.at(1)), "");
}

} // namespace
} // namespace rigscope
