#include "fixes/turn.h"
#include "inspect/finding.h"
#include "inspect/lying_down.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gtest/gtest.h>

namespace rigscope {
namespace {

/// It stands on y and faces +z. `neck` leads from its hips to its head.
Model figure_with(const glm::vec3& neck) {
    Skeleton bones{{.name = "Hips", .rest = {{0, 1, 0}}}};
    const auto add = [&](const std::string& name, int parent, const glm::vec3& move) {
        bones.push_back({.name = name, .parent = parent, .rest = {move}});
        return static_cast<int>(bones.size()) - 1;
    };
    add("Head", add("Spine", 0, neck / 2.0F), neck / 2.0F);
    for (const std::string side : {"Left", "Right"}) {
        const int thigh = add(side + "UpLeg", 0, {side == "Left" ? 0.1F : -0.1F, 0, 0});
        add(side + "Foot", add(side + "Leg", thigh, {0, -0.5F, 0}), {0, -0.5F, 0});
    }
    return model_of(bones);
}

TEST(LyingDown, GivesTheAxesThatStandItUp) {
    for (int code = 0; code < 36; ++code) {
        const auto up = static_cast<SignedAxis>(code / 6);
        const auto front = static_cast<SignedAxis>(code % 6);
        const Result<glm::mat3> turn = upright_turn(up, front);
        if (!turn)
            continue;
        const Instance lying = instance_of(turned(figure_with({0, 0.7F, 0}), glm::transpose(*turn)));
        const std::optional<Bearing> bearing = bearing_if_lying_down(lying);
        ASSERT_EQ(bearing.has_value(), up != SignedAxis::PlusY) << code;
        EXPECT_TRUE(!bearing || (bearing->up == up && bearing->front == front)) << code;
        EXPECT_EQ(std::ranges::count(check(lying), "lying-down", &Finding::code), bearing ? 1 : 0);
    }
}

TEST(LyingDown, IsNotSaidOfFourLegsOrOfAnotherUpAxis) {
    EXPECT_FALSE(bearing_if_lying_down(instance_of(figure_with({0, 0, 3}))));
    Model model = turned(figure_with({0, 0.7F, 0}), upright_turn(SignedAxis::MinusZ, SignedAxis::PlusY).value());
    EXPECT_TRUE(bearing_if_lying_down(instance_of(model)));
    model.source.up = UpAxis::PlusZ;
    EXPECT_FALSE(bearing_if_lying_down(instance_of(model)));
}

TEST(LyingDown, IsNotSaidWhereTheClipsStandItUp) {
    Model model = figure_with({0, 0.7F, 0});
    model.bones[0].rest.rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0));
    EXPECT_TRUE(bearing_if_lying_down(instance_of(model)));
    model.clips = {{.name = "Idle", .duration_seconds = 1, .tracks = {turning_track(0, {0, 1, 0}, 20, 1)}}};
    EXPECT_FALSE(bearing_if_lying_down(instance_of(model)));
}

} // namespace
} // namespace rigscope
