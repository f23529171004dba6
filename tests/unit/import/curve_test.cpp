#include "import/finish/triangulate.h"
#include "model/curve.h"
#include "pose/bake.h"
#include "pose/sample.h"
#include "support/arbitrary.h"

#include <cmath>
#include <glm/gtc/constants.hpp>

namespace rigscope {
namespace {

TEST(Curve, EachInterpolation) {
    const auto at_a_quarter = [](Interpolation interpolation) {
        return Curve{{{0, 0, interpolation}, {4, 8}}}.value_at(1);
    };
    EXPECT_DOUBLE_EQ(at_a_quarter(Interpolation::Hold), 0);
    EXPECT_DOUBLE_EQ(at_a_quarter(Interpolation::HoldNext), 8);
    EXPECT_DOUBLE_EQ(at_a_quarter(Interpolation::Linear), 2);
    EXPECT_NEAR(at_a_quarter(Interpolation::Cubic), 1.25, 1e-9); // 8 (3t² - 2t³)
}

TEST(Curve, WeightsStretchTheHandles) {
    // Half way along the Bézier (0,0) (0.6,0) (0.9,1) (1,1).
    const Curve curve{{{0, 0, Interpolation::Cubic, {}, {0, 0.6}}, {1, 1, Interpolation::Cubic, {0, 0.1}}}};
    EXPECT_NEAR(curve.value_at(0.6875), 0.5, 1e-9);
}

TEST(Curve, EachExtrapolation) {
    using Kind = Extrapolation::Kind;
    const auto beyond = [](Extrapolation rule, double tick) {
        return Curve{{{0, 0}, {4, 8}}, rule, rule}.value_at(tick);
    };
    EXPECT_DOUBLE_EQ(beyond({Kind::Hold}, 5), 8);
    EXPECT_DOUBLE_EQ(beyond({Kind::Repeat}, 5), 2);
    EXPECT_DOUBLE_EQ(beyond({Kind::Repeat}, -1), 6);
    EXPECT_DOUBLE_EQ(beyond({Kind::Mirror}, 5), 6);
    EXPECT_DOUBLE_EQ(beyond({Kind::Accumulate}, 9), 18);
    EXPECT_DOUBLE_EQ(beyond({Kind::Accumulate, 1}, 90), 16);
    EXPECT_DOUBLE_EQ(beyond({Kind::Slope}, -1), -2);
}

/// Keys a second apart, with turns of more than 360° between some.
Curve any_angle_curve() {
    Curve curve;
    for (int key = 0; key < 4; ++key)
        curve.keys.push_back({static_cast<double>(key),
                              any_number(-400, 400),
                              static_cast<Interpolation>(any_index(4)),
                              {any_number(-300, 300), any_number(0.05F, 0.9F)},
                              {any_number(-300, 300), any_number(0.05F, 0.9F)}});
    return curve;
}

RC_GTEST_PROP(Bake, ARotationStaysOnItsCurvesBetweenFrames, ()) {
    const Curve x = any_angle_curve();
    const Curve y = any_angle_curve();
    const auto truth = [&](double tick) {
        return glm::quat(from_euler_degrees({x.value_at(tick), y.value_at(tick), 0}));
    };
    const ChannelFunction source{
        0, Channel::Rotation, [&](double tick) { return to_track_value(truth(tick)); }, {0, 1, 2, 3}};
    const Track track = bake_track(source, {.last_tick = 3}, 2e-5F).track;
    for (int trial = 0; trial < 10; ++trial) {
        const double time = any_index(3) + any_number(0.001F, 0.999F);
        RC_ASSERT(glm::degrees(radians_between(to_rotation(sample_track(track, time)), truth(time))) < 0.05F);
    }
}

TEST(Bake, AHoldStaysAHoldUpToItsKey) {
    const Curve curve{{{0, 3, Interpolation::Hold}, {1, 7, Interpolation::Hold}, {2, 7}}};
    const ChannelFunction source{
        0, Channel::Translation, [&](double tick) { return glm::vec4(curve.value_at(tick), 0, 0, 0); }, {0, 1, 2}};
    const Track track = bake_track(source, {.last_tick = 2}, 1e-4F).track;
    EXPECT_EQ(sample_track(track, 0.9999).x, 3);
    EXPECT_EQ(sample_track(track, 1).x, 7);
    EXPECT_EQ(track.key_times_seconds, (std::vector<float>{0, 1, 2}));
}

RC_GTEST_PROP(Triangulate, AConcavePolygonIsCoveredExactly, ()) {
    const int count = 4 + any_index(30);
    const glm::quat plane = any_rotation();
    std::vector<glm::vec3> star;
    for (int corner = 0; corner < count; ++corner) {
        const float angle = glm::two_pi<float>() * static_cast<float>(corner) / static_cast<float>(count);
        star.push_back(plane * glm::vec3(std::cos(angle), std::sin(angle), 0) * any_number(0.1F, 1));
    }
    std::vector<uint32_t> corners;
    triangulate(star, corners);

    RC_ASSERT(corners.size() == 3 * (star.size() - 2));
    double area = 0;
    for (size_t i = 0; i < corners.size(); i += 3)
        area +=
            glm::length(polygon_area_vector(std::array{star[corners[i]], star[corners[i + 1]], star[corners[i + 2]]}));
    RC_ASSERT(std::abs(area - glm::length(polygon_area_vector(star))) < 1e-4);
}

} // namespace
} // namespace rigscope
