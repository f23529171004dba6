#include "scene/lookup.h"
#include "scene/pose_request.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::HasSubstr;

TEST(Lookup, APathOrAnIndexTellsTwinsApart) {
    const Skeleton bones = model_of({{"left"}, {"hand", 0}, {"right"}, {"hand", 2}}).bones;
    EXPECT_EQ(find_bone(bones, "right/hand").value(), 3);
    EXPECT_EQ(find_bone(bones, "#1").value(), 1);
    EXPECT_THAT(find_bone(bones, "hand").error().message, HasSubstr("'left/hand' (#1), 'right/hand' (#3)"));
    EXPECT_THAT(find_bone(bones, "rihgt").error().message, HasSubstr("the nearest: 'right'"));
}

TEST(Lookup, ABoneNameEndsAtTheLastEquals) {
    const TurnRequest turn = parse_turn("rig:a=b c=Y:-12.5:World").value();
    EXPECT_EQ(std::tie(turn.bone, turn.axis, turn.angle_degrees, turn.space),
              std::tuple("rig:a=b c", 1, -12.5, Space::World));
    for (const char* text : {"a", "=y:1", "a=y", "a=w:1", "a=y:one", "a=y:1:outer"})
        EXPECT_FALSE(parse_turn(text)) << text;
}

TEST(Drive, KeysFindTheTurretAndLiftTheGunHoweverItsAxesLie) {
    Instance tank = instance_of(
        model_of({{"hull"},
                  {.name = "Turret", .parent = 0, .rest = {.rotation = glm::quat(from_euler_degrees({90, 0, 0}))}},
                  {"main_gun", 1},
                  {.name = "muzzle", .parent = 2, .rest = {{0, 1, 0}}}}));
    EXPECT_TRUE(near(world_point(pose_of(tank), 3), {0, 0, 1}));
    drive(tank, KeyPair::LeftRight, none, 1.5);
    EXPECT_TRUE(near(world_point(pose_of(tank), 3), {1, 0, 0}));
    drive(tank, KeyPair::UpDown, none, 1.5);
    EXPECT_TRUE(near(world_point(pose_of(tank), 3), {0, 1, 0}));
}

TEST(Drive, WithoutATurretTheKeysTurnTheSelection) {
    Instance figure = instance_of(model_of({{"hips"}, {"head", 0}}));
    drive(figure, KeyPair::LeftRight, none, 1);
    EXPECT_TRUE(figure.setup.edits.empty());
    drive(figure, KeyPair::LeftRight, 1, -0.5);
    EXPECT_TRUE(near(figure.edit_of(1).in(Space::Local).turn_degrees, {0, -30, 0}));
}

} // namespace
} // namespace rigscope
