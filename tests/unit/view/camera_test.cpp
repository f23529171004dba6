#include "support/arbitrary.h"
#include "support/near.h"
#include "view/projection.h"
#include <cmath>

namespace rigscope {
namespace {

RC_GTEST_PROP(Camera, FramesAnyModelFromMillimetresToKilometres, ()) {
    const float size = std::pow(10.0F, any_number(-4, 6));
    const glm::vec3 center = any_vector(20 * size);
    std::vector<glm::vec3> points{center, center + size};
    while (points.size() < 6)
        points.push_back(center + any_vector(size));
    Scene scene{.camera = {.orthographic = any_index(2) == 1, .up = static_cast<UpAxis>(any_index(6))}};
    const glm::vec2 pixels(any_number(300, 2000), any_number(300, 2000));
    scene.camera.frame(points, pixels.x / pixels.y);

    const Projection projection(scene, pixels);
    for (const glm::vec3& point : points) {
        const std::optional<glm::vec2> pixel = projection.to_pixel(point);
        RC_ASSERT(pixel && *pixel == glm::clamp(*pixel, glm::vec2(0), pixels));
    }
}

TEST(Camera, OrbitsAPointOfAFlatSceneAndNotOneBelowIt) {
    const std::vector<glm::vec3> field{{-20, 0, -20}, {20, 0, -20}, {-20, 0, 20}, {20, 0, 20}};
    Camera camera;
    camera.frame(field, 1);
    EXPECT_NEAR(camera.target.y, 0, 1e-3);
}

RC_GTEST_PROP(Camera, ARayPassesThroughItsPixel, ()) {
    const Scene scene{.camera = {any_vector(5), 10, any_number(-180, 180), any_number(-90, 90), any_index(2) == 1}};
    const Projection projection(scene, {800, 600});
    const glm::vec2 pixel(any_number(0, 800), any_number(0, 600));
    const Ray ray = projection.ray_through(pixel);
    RC_ASSERT(glm::distance(projection.to_pixel(ray.origin + ray.direction * 12.0F).value(), pixel) < 0.05F);
}

TEST(Camera, TheFilesUpAxisPointsUp) {
    const Scene scene{.camera = {.up = UpAxis::PlusZ}};
    const glm::vec2 above = Projection(scene, {100, 100}).to_pixel({0, 0, 1}).value();
    EXPECT_NEAR(above.x, 50, 1e-3);
    EXPECT_LT(above.y, 40);
}

} // namespace
} // namespace rigscope
