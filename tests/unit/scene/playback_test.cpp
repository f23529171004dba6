#include "scene/playback.h"
#include "support/arbitrary.h"
#include <cmath>

namespace rigscope {
namespace {

Clip two_seconds() {
    return {.duration_seconds = 2, .frame_rate = 10, .first_frame = 1};
}

Clock after(const PlaySettings& settings, double from_seconds, double elapsed_seconds) {
    Clock clock{from_seconds, true};
    advance(clock, settings, two_seconds(), elapsed_seconds);
    return clock;
}

TEST(Playback, EachModeHandlesTheEnd) {
    EXPECT_DOUBLE_EQ(after({}, 1.5, 1).time_seconds, 0.5);
    EXPECT_DOUBLE_EQ(after({.loop = LoopMode::PingPong}, 1.5, 0.75).time_seconds, 1.75);
    EXPECT_DOUBLE_EQ(after({.loop = LoopMode::Once}, 1.5, 1).time_seconds, 2);
    EXPECT_FALSE(after({.loop = LoopMode::Once}, 1.5, 1).playing);
    EXPECT_DOUBLE_EQ(after({.speed = 2, .reverse = true}, 0.5, 0.5).time_seconds, 1.5);
    EXPECT_DOUBLE_EQ(after({.range = TimeRange{0.5, 1}}, 0.75, 0.375).time_seconds, 0.625);
}

TEST(Playback, StepsLandOnFramesAndWrap) {
    Clock clock{0.13, true};
    step_frame(clock, {}, two_seconds(), -1);
    EXPECT_DOUBLE_EQ(clock.time_seconds, 0.1);
    EXPECT_FALSE(clock.playing);
    step_frame(clock, {}, two_seconds(), -1);
    step_frame(clock, {}, two_seconds(), -1);
    EXPECT_DOUBLE_EQ(clock.time_seconds, 2);
}

RC_GTEST_PROP(Playback, TheFrameRateDoesNotMatter, ()) {
    const PlaySettings settings{any_number(0.1F, 3), any_index(2) == 1, static_cast<LoopMode>(any_index(3))};
    const double elapsed = any_number(0, 9);
    const int steps = 1 + any_index(50);
    Clock clock{0.3, true};
    for (int step = 0; step < steps; ++step)
        advance(clock, settings, two_seconds(), elapsed / steps);
    RC_ASSERT(std::abs(std::remainder(clock.time_seconds - after(settings, 0.3, elapsed).time_seconds, 2)) < 1e-9);
}

} // namespace
} // namespace rigscope
