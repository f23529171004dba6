#include "support/arbitrary.h"
#include "support/near.h"

namespace rigscope {
namespace {

RC_GTEST_PROP(Transform, DecomposingGivesTheMatrixBack, ()) {
    const glm::mat4 sheared = to_matrix(any_transform()) * to_matrix(any_transform());
    RC_ASSERT(near(to_matrix(decompose(sheared)), sheared));
}

RC_GTEST_PROP(Transform, EulerAnglesGiveTheRotationBackInEveryOrder, ()) {
    const auto order = static_cast<EulerOrder>(any_index(6));
    const glm::quat rotation = any_rotation();
    const glm::dvec3 angles = to_euler_degrees(rotation, any_vector(400), order);
    RC_ASSERT(radians_between(glm::quat(from_euler_degrees(angles, order)), rotation) < 1e-4F);
}

TEST(Transform, TheFirstAxisOfAnOrderTurnsFirst) {
    const glm::dvec3 up(0, 1, 0);
    EXPECT_TRUE(near(from_euler_degrees({90, 90, 0}, EulerOrder::XYZ) * up, {1, 0, 0}));
    EXPECT_TRUE(near(from_euler_degrees({90, 90, 0}, EulerOrder::YXZ) * up, {0, 0, 1}));
}

TEST(Transform, AFlatMatrixDecomposes) {
    const glm::mat4 flat = to_matrix({.rotation = glm::quat(from_euler_degrees({0, 90, 0})), .scale = {2, 0, 3}});
    EXPECT_TRUE(near(to_matrix(decompose(flat)), flat));
}

} // namespace
} // namespace rigscope
