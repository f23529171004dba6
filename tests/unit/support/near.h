#pragma once

#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include <format>

namespace rigscope {

/// For EXPECT_TRUE and RC_ASSERT.
inline testing::AssertionResult near(const glm::vec3& have, const glm::vec3& want, float tolerance = 1e-4F) {
    if (glm::distance(have, want) <= tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << std::format("({}, {}, {}) is not ({}, {}, {})", have.x, have.y, have.z,
                                                      want.x, want.y, want.z);
}

inline testing::AssertionResult near(const glm::mat4& have, const glm::mat4& want, float tolerance = 1e-4F) {
    for (int column = 0; column < 4; ++column) {
        if (testing::AssertionResult same = near(glm::vec3(have[column]), glm::vec3(want[column]), tolerance); !same)
            return same << " in column " << column;
    }
    return testing::AssertionSuccess();
}

} // namespace rigscope
