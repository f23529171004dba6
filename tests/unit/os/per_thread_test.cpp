#include "os/per_thread.h"

#include <gtest/gtest.h>

#include <thread>
#include <utility>

namespace rigscope::os {
namespace {

TEST(PerThread, EachThreadAndEachUseHasItsOwn) {
    const auto first = []() -> int& { return per_thread<int, struct First>(); };
    first() = 1;
    per_thread<int, struct Second>() = 2;
    int elsewhere = -1;
    std::thread([&] { elsewhere = std::exchange(first(), 3); }).join();
    EXPECT_EQ(elsewhere, 0);
    EXPECT_EQ(first(), 1);
}

TEST(PerThread, ItEndsWithItsThread) {
    const auto shared = std::make_shared<int>();
    std::thread([&] {
        per_thread<std::shared_ptr<int>>() = shared;
        EXPECT_EQ(shared.use_count(), 2);
    }).join();
    EXPECT_EQ(shared.use_count(), 1);
}

} // namespace
} // namespace rigscope::os
