#include "render/mesh_variant.h"
#include "support/meshes.h"
#include "support/models.h"
#include "view/backdrop.h"
#include "view/bone_shapes.h"
#include "view/pick.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

/// A leg of two joints up y, with an idle one beside it and a skinned triangle, seen from the front.
struct LegView : testing::Test {
    LegView() {
        const auto joint = [](const char* name, int parent, const glm::vec3& place) {
            return Bone{.name = name, .parent = parent, .kind = BoneKind::Joint, .rest = {.translation = place}};
        };
        Model model =
            model_of({joint("thigh", none, {0, 0, 0}), joint("shin", 0, {0, 1, 0}), joint("pole", 0, {-1, 0, 0})});
        place_mesh(model, mesh_of("skin", {{0.5F, 0, 0}, {1.5F, 0, 0}, {0.5F, 2, 0}}), 0);
        bind_skin(model, 0, {{{0, 1}}, {{0, 1}}, {{1, 1}}});
        add_map(model, MapKind::Diffuse, "a.png");
        add_instance(scene, instance_of(std::move(model)));
        scene.camera = {.target = {0, 1, 0}, .distance = 6, .yaw_degrees = 0, .pitch_degrees = 0};
        poses = {pose_of(scene.instances[0])};
    }

    Projection projection() const { return {scene, {800, 600}}; }
    glm::vec2 pixel_of(const glm::vec3& point) const { return projection().to_pixel(point).value(); }
    std::vector<BoneShape> shapes_of(int bone) const {
        std::vector<BoneShape> shapes;
        add_bone_shapes(scene.instances[0], poses[0], scene.display, bone, shapes);
        return shapes;
    }

    Scene scene;
    std::vector<Pose> poses;
};

TEST_F(LegView, ABonesKeelTurnsWithItsRoll) {
    EXPECT_GT(glm::normalize(shapes_of(0).at(0).keel).z, 0.999F);
    BoneEdit roll;
    roll.in(Space::Local).turn_degrees = {0, 90, 0};
    scene.instances[0].set_edit(0, roll);
    poses = {pose_of(scene.instances[0])};
    EXPECT_GT(glm::normalize(shapes_of(0).at(0).keel).x, 0.999F);
    const BoneShape last = shapes_of(1).at(0);
    EXPECT_GT(glm::normalize(last.tail - last.head).y, 0.999F);
}

TEST_F(LegView, AFilteredBoneIsNeitherDrawnNorPicked) {
    scene.display.skeleton = true;
    EXPECT_EQ(shapes_of(0).size(), 2U);
    EXPECT_EQ(pick(scene, poses, projection(), pixel_of({-1, 0, 0}), 1).bone, 2);
    scene.display.idle_bones = false;
    EXPECT_EQ(shapes_of(0).size(), 1U);
    EXPECT_EQ(pick(scene, poses, projection(), pixel_of({-1, 0, 0}), 1).bone, none);
}

TEST_F(LegView, AClickFindsTheNearestVertex) {
    EXPECT_EQ(pick_vertex(scene, poses, projection(), pixel_of({0.6F, 1.5F, 0}), 1).value().vertex, 2U);
    EXPECT_EQ(pick_vertex(scene, poses, projection(), pixel_of({1.2F, 0.2F, 0}), 1).value().vertex, 1U);
    EXPECT_FALSE(pick_vertex(scene, poses, projection(), pixel_of({2, 2, 0}), 1));
}

TEST_F(LegView, TheRulerSnapsAndLeavesTheModelOnlyWithoutPerspective) {
    const auto point_at = [&](const glm::vec3& point) {
        return pick_point(scene, poses, projection(), pixel_of(point), 1, {0, 0, 0.25F});
    };
    EXPECT_LT(glm::distance(point_at({0.51F, 0.01F, 0}).value(), {0.5F, 0, 0}), 1e-5);
    EXPECT_LT(glm::distance(point_at({0.8F, 0.5F, 0}).value(), {0.8F, 0.5F, 0}), 1e-3);
    EXPECT_FALSE(point_at({2, 2, 0}));
    scene.camera.orthographic = true;
    EXPECT_LT(glm::distance(point_at({2, 2, 0}).value(), {2, 2, 0.25F}), 1e-3);
}

TEST_F(LegView, OnlyAnOrthographicViewAlongAnAxisHasABackdropInRoundMetres) {
    EXPECT_FALSE(backdrop_grid(scene, {800, 600}, 1));
    scene.camera.orthographic = true;
    scene.kept_meters_per_unit = 0.0254;
    const Ground grid = backdrop_grid(scene, {800, 600}, 1).value();
    EXPECT_NEAR(grid.cell_size * 0.0254, 0.01, 1e-7);
    EXPECT_EQ(grid.axes[1].z, 1);
    scene.camera.yaw_degrees = 20;
    EXPECT_FALSE(backdrop_grid(scene, {800, 600}, 1));
}

TEST_F(LegView, AHiddenMapIsNotSampled) {
    const Model& model = *scene.instances[0].model;
    const auto unit_count = [&] {
        DrawList list;
        compose(scene, poses, {}, list);
        return layout_of(model.materials[0], model.meshes[0], list).unit_count;
    };
    scene.display.hidden_maps = {{"another", MapKind::Diffuse}};
    EXPECT_EQ(unit_count(), 1);
    scene.display.hidden_maps = {{material_names(model)[0], MapKind::Diffuse}};
    EXPECT_EQ(unit_count(), 0);
}

} // namespace
} // namespace rigscope
