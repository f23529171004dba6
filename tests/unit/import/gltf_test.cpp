#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

/// Two nodes share a name, and the second moves along x from 0 to 8 in two seconds.
Model moving_gltf(const std::string& interpolation, const std::vector<float>& values) {
    std::vector<float> buffer{0, 2};
    buffer.insert(buffer.end(), values.begin(), values.end());
    const TempFolder folder;
    folder.write("keys.bin", {reinterpret_cast<const char*>(buffer.data()), 4 * buffer.size()});
    const std::string json =
        std::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [1, 0]}}],
        "nodes": [{{"name": "twin"}}, {{"name": "twin"}}],
        "buffers": [{{"uri": "keys.bin", "byteLength": {0}}}], "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"}},
                      {{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": {1}, "type": "VEC3"}}],
        "animations": [{{"samplers": [{{"input": 0, "output": 1, "interpolation": "{2}"}}],
                        "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}]}})",
                    4 * buffer.size(), values.size() / 3, interpolation);
    return import_model(folder.write("a.gltf", json)).value();
}

TEST(Gltf, EachInterpolationPlaysAsSpecified) {
    const auto x_at = [](const Model& model, double time) { return world_point(pose_at(model, 0, time), 1).x; };
    EXPECT_FLOAT_EQ(x_at(moving_gltf("LINEAR", {0, 0, 0, 8, 0, 0}), 0.5), 2);
    EXPECT_FLOAT_EQ(x_at(moving_gltf("STEP", {0, 0, 0, 8, 0, 0}), 1.99), 0);
    EXPECT_FLOAT_EQ(x_at(moving_gltf("STEP", {0, 0, 0, 8, 0, 0}), 2), 8);
    // 8 (3t² - 2t³) + 2 · 4 t (1 - t)² - 2 · 1 t² (1 - t), at a quarter.
    const Model spline = moving_gltf("CUBICSPLINE", {9, 9, 9, 0, 0, 0, 4, 0, 0, 1, 0, 0, 8, 0, 0, 9, 9, 9});
    EXPECT_NEAR(x_at(spline, 0.5), 1.25 + 1.125 - 0.09375, 1e-3);
    EXPECT_THAT(warning_codes(spline), testing::IsEmpty());
}

} // namespace
} // namespace rigscope
