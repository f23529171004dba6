#include "inspect/checks.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"

namespace rigscope {
namespace {

/// A strip along a chain of five bones, a metre apart, whose last one turns. Each triangle has corners of its own.
Findings strays_of_strip(const std::function<std::vector<Influence>(const glm::vec3&)>& weights_at) {
    Skeleton bones;
    for (int bone = 0; bone < 5; ++bone)
        bones.push_back({.name = std::format("b{}", bone),
                         .parent = bone - 1,
                         .kind = BoneKind::Joint,
                         .rest = {.translation = {0, bone == 0 ? 0 : 1, 0}}});
    std::vector<glm::vec3> corners;
    for (int row = 0; row < 10; ++row) {
        for (const glm::vec2& corner : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}})
            corners.emplace_back(0.2F * corner.x, 0.5F * (static_cast<float>(row) + corner.y), 0);
    }
    std::vector<std::vector<Influence>> influences(corners.size());
    std::ranges::transform(corners, influences.begin(), weights_at);
    Model model = model_of(bones);
    place_mesh(model, mesh_of("strip", corners), 0);
    bind_skin(model, 0, influences);
    model.clips = {{.name = "Curl", .duration_seconds = 1, .tracks = {turning_track(4, {0, 0, 1}, 90, 1)}}};
    Findings findings;
    check_stray_weights(instance_of(model), findings);
    return findings;
}

std::vector<Influence> on_the_nearest_bone(const glm::vec3& place) {
    return {{static_cast<uint32_t>(std::min(place.y, 4.0F)), 1}};
}

Findings strays_with_corner_on(uint32_t bone, float weight) {
    return strays_of_strip([=](const glm::vec3& place) {
        return place == glm::vec3(0.2F, 0, 0) ? std::vector<Influence>{{0, 1 - weight}, {bone, weight}}
                                              : on_the_nearest_bone(place);
    });
}

TEST(StrayWeights, AVertexOnAFarBoneIsNamedWithTheFrameThatShowsIt) {
    const Findings findings = strays_with_corner_on(4, 0.3F);
    ASSERT_THAT(findings, SizeIs(1));
    EXPECT_EQ(findings[0].message,
              "mesh 'strip': vertex 1 lies by bone 'b0', but 30% of its weight is on bone 'b4', 4 m "
              "away; it shows most in clip 'Curl', frame 30");
    EXPECT_EQ(findings[0].bone, 4);
    EXPECT_EQ(findings[0].severity, Severity::Warning);
    EXPECT_EQ(findings[0].moment.value().frame, 30);
}

TEST(StrayWeights, SoundSkinsAreQuiet) {
    EXPECT_THAT(strays_of_strip(on_the_nearest_bone), IsEmpty());
    EXPECT_THAT(strays_with_corner_on(1, 0.3F), IsEmpty()); // the next bone
    EXPECT_THAT(strays_with_corner_on(4, 0.01F), IsEmpty());
    // A long blade on one bone, and a cape that reaches down from it.
    EXPECT_THAT(strays_of_strip([](const glm::vec3&) { return std::vector<Influence>{{4, 1}}; }), IsEmpty());
    EXPECT_THAT(
        strays_of_strip([](const glm::vec3& place) { return std::vector<Influence>{{place.y > 0 ? 4U : 0U, 1}}; }),
        IsEmpty());
}

} // namespace
} // namespace rigscope
