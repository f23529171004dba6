#include "errors/assert.h"
#include "support/system.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

TEST(AssertDeathTest, NamesTheBrokenPromiseAndItsPlace) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const int bone_count = 3;
    RIGSCOPE_ASSERT(bone_count == 3);
    EXPECT_DEATH(RIGSCOPE_ASSERT(bone_count > 3),
                 "assert_test.cpp:" + any_digit + "+: assertion failed: bone_count > 3");
    RIGSCOPE_ASSERT_SUCCESS(Result<>());
    EXPECT_DEATH(RIGSCOPE_ASSERT_SUCCESS(fail("bone 7 has no parent")), "assertion failed: bone 7 has no parent");
}

} // namespace
} // namespace rigscope
