#include "drivers/readout.h"
#include "pose/deform.h"
#include "scene/clearance.h"
#include "support/arbitrary.h"
#include "support/desk.h"

namespace rigscope {
namespace {

struct Vehicle : ScriptDesk {
    Vehicle() {
        write("tank.fbx", data_file("../../assets/samples/tank.fbx"));
        run("open tank.fbx");
    }

    const VehicleControl& control(size_t index) { return session().resolver().vehicle_controls(0)[index]; }
    glm::vec3 ahead_of(std::string_view name) { return session().poses()[0].world.bone_to_world[bone(name)][2]; }
};

TEST_F(Vehicle, HasItsControlsWithoutAnEdit) {
    EXPECT_THAT(refusal("control wings 1"), HasSubstr("turret, cannon, hatch, steering, wheels"));
    EXPECT_THAT(control(3).hinges, SizeIs(2));
    EXPECT_THAT(control(4).hinges, SizeIs(4));
    EXPECT_FALSE(session().has_unsaved_work());
    run("open doll.x");
    EXPECT_THAT(refusal("control turret 1"), HasSubstr("no turret"));
}

TEST_F(Vehicle, TurnsLeftRaisesAndRollsAhead) {
    run("control turret 90\ncontrol cannon 30\ncontrol wheels 90\ncontrol steering 0");
    EXPECT_LT(glm::distance(ahead_of("canon_geo"), {std::sqrt(0.75F), 0.5F, 0}), 1e-4);
    EXPECT_LT(glm::distance(ahead_of("l_back_wheel_geo"), {0, -1, 0}), 1e-4);
    EXPECT_THAT(setup().edits, SizeIs(6));
}

TEST_F(Vehicle, GuessedLimitsBindOnlyItsControlsAndTheArrows) {
    const float lowest = control(1).low_degrees;
    EXPECT_NEAR(lowest, -25, 2); // where the barrel meets the driver's visor
    for (const char* line : {"control cannon -80", "arrow down 2", "point-turret 0,-9,3"}) {
        run(std::string("reset-all\n") + line);
        EXPECT_EQ(degrees_of(control(1), instance()), lowest) << line;
    }
    run("reset-all\nrotate canon_geo=x:80\narrow up 0.5");
    EXPECT_NEAR(turn_of("canon_geo").x, 50, 1e-3);
    run("add pins bone=canon_geo axis=x low=-10 high=70\ncontrol cannon -80");
    EXPECT_EQ(turn_of("canon_geo").x, 70);
}

TEST_F(Vehicle, PointsAtAPlaceOrMovesItsAim) {
    run("rotate turret_geo=y:-100\npoint-turret 30,20,30");
    const glm::vec3 pivot = session().poses()[0].world.pivots[bone("canon_geo")];
    EXPECT_LT(glm::distance(ahead_of("canon_geo"), glm::normalize(glm::vec3(30, 20, 30) - pivot)), 3e-3);
    run("aim turret_geo,canon_geo=1,1,1\npoint-turret 4,5,6");
    EXPECT_EQ(scene().targets[0].position, glm::vec3(4, 5, 6));
}

TEST_F(Vehicle, AimReadsFromRestWhateverTheEdits) {
    run("aim turret_geo,canon_geo=1e4,1e4,0\nrotate turret_geo=y:30\nrotate canon_geo=x:5");
    const auto [yaw, pitch] = angles_from_rest(setup().drivers.aims[0], instance().model->bones, session().poses()[0]);
    EXPECT_EQ(std::pair(yaw.axis, pitch.axis), std::pair(1, 0));
    EXPECT_NEAR(yaw.degrees, 90, 0.05);
    EXPECT_NEAR(pitch.degrees, -45, 0.05);
    EXPECT_EQ(overriding_driver(setup().drivers, instance().model->bones, pitch.bone), "Aim");
    EXPECT_EQ(overriding_driver(setup().drivers, instance().model->bones, 0), "");
}

RC_GTEST_PROP(Clearance, EndsWhereTheTipMeetsAFloor, ()) {
    const float depth = any_number(0.1F, 1.5F);
    Model model = model_of({{.name = "floor"}, {.name = "barrel", .parent = 0}});
    const auto add_triangle = [&](int bone, const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        model.placements.push_back({static_cast<int>(model.meshes.size()), bone});
        model.meshes.push_back({.vertices = {{a}, {b}, {c}}, .indices = {0, 1, 2}});
    };
    add_triangle(0, {-9, -depth, -9}, {9, -depth, -9}, {0, -depth, 9});
    add_triangle(1, {0, 0, 0}, {0.1F, 0, 2}, {-0.1F, 0, 2});
    const glm::vec2 free = free_turn_degrees(model, rest_pose(model), 1, {-1, 0, 0});
    const float degrees = glm::degrees(std::asin(depth / 2));
    RC_ASSERT(glm::distance(free, {-degrees, 180 + degrees}) < 0.01F);
}

using Arranging = ScriptDesk;

TEST_F(Arranging, ADuplicateTakesItsPropsAlong) {
    run("add-model crate.x\nattach 0 head\nadd-model crate.x\nattach 1 lid\ninstance 0\nduplicate");
    ASSERT_THAT(scene().instances, SizeIs(6));
    EXPECT_EQ(scene().active, 3);
    EXPECT_EQ(scene().instances[4].setup.attachment, (BoneRef{3, bone("head")}));
    EXPECT_EQ(scene().instances[5].setup.attachment, (BoneRef{4, 1}));
}

TEST_F(Arranging, FramingCentresAnInstanceOrATarget) {
    run("duplicate\nset position=50,0,0\nframe-instance");
    EXPECT_NEAR(view().camera.target.x, 50, 1);
    run("target 7,8,9\nframe-target 0");
    EXPECT_EQ(view().camera.target, glm::vec3(7, 8, 9));
}

TEST_F(Arranging, FramingASelectionIgnoresJointsFarOutsideItsMesh) {
    write("pole.x", "xof 0303txt 0032\nFrame pole { Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n"
                    "Frame end { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,50,0,1;; } } }");
    run("open pole.x\nselect pole\nframe-selection");
    EXPECT_LT(glm::distance(view().camera.target, {0.5, 0.5, 0}), 0.3);
    run("select end\nframe-selection");
    EXPECT_NEAR(view().camera.target.y, 50, 1e-3);
}

TEST(FirstView, ShowsTheSideThatTheToesPointTo) {
    const auto yaw_for = [](const glm::vec3& toe) {
        return front_yaw_degrees(
            model_of({{.name = "foot"}, {.name = "toe", .parent = 0, .rest = {.translation = toe}}}));
    };
    EXPECT_EQ(yaw_for({0.2F, -1, 1}), 0);
    EXPECT_EQ(yaw_for({0.2F, -1, -1}), 180);
    EXPECT_EQ(yaw_for({1, -1, 0.2F}), 90);
}

} // namespace
} // namespace rigscope
