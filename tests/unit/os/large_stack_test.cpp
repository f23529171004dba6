#include "os/large_stack.h"

#include <gtest/gtest.h>

#include <array>

namespace rigscope::os {
namespace {

int depth_reached(int megabytes) {
    std::array<volatile char, 1 << 20> frame{};
    return megabytes == 0 ? 0 : depth_reached(megabytes - 1) + 1 + frame[0];
}

TEST(LargeStack, HoldsDeepRecursionAndPassesExceptionsOn) {
    int depth = 0;
    run_on_large_stack([&] { depth = depth_reached(32); });
    EXPECT_EQ(depth, 32);
    EXPECT_THROW(run_on_large_stack([] { throw std::range_error("deep"); }), std::range_error);
}

} // namespace
} // namespace rigscope::os
