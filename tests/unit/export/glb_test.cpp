#include "export/export.h"
#include "pose/deform.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct GlbCopy {
    Model model;
    ExportWarnings warnings;
};

GlbCopy through_glb(const Scene& scene, const GlbOptions& options = {}) {
    const TempFolder folder;
    ExportWarnings warnings = export_glb(scene, folder.path() / "out.glb", options).value();
    return {import_model(folder.path() / "out.glb").value(), std::move(warnings)};
}

Scene glb_scene(Model model) {
    Scene scene;
    add_instance(scene, instance_of(std::move(model)));
    return scene;
}

ExportWarnings glb_warnings(const std::function<void(Model&)>& change) {
    Model model = arm_model();
    change(model);
    return through_glb(glb_scene(model)).warnings;
}

/// The farthest that a vertex of either model lies from the nearest of the other's. A reader may reorder them.
float surface_distance(const Model& a, const Pose& a_pose, const Model& b, const Pose& b_pose) {
    const std::array points{outline_points(a, a_pose), outline_points(b, b_pose)};
    float farthest = 0;
    for (size_t side = 0; side < 2; ++side) {
        for (const glm::vec3& point : points.at(side)) {
            float nearest = std::numeric_limits<float>::max();
            for (const glm::vec3& other : points.at(1 - side))
                nearest = std::min(nearest, glm::distance(point, other));
            farthest = std::max(farthest, nearest);
        }
    }
    return farthest;
}

TEST(Glb, KeepsBonesSkinMorphClipAndMaterial) {
    const Model model = arm_model();
    const auto [copy, warnings] = through_glb(glb_scene(model));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(bone_names(copy), ElementsAre("base", "arm", "hand"));
    EXPECT_EQ(triangle_count(copy), 2);
    EXPECT_EQ(copy.morphs.at(0).name, "bulge");
    EXPECT_EQ(copy.clips.at(0).name, "Bend");
    EXPECT_EQ(copy.clips[0].duration_seconds, 1);
    EXPECT_TRUE(near(world_point(pose_at(copy, 0, 1), 2), {-1, 1, 0}));
    for (const double time : {0.0, 0.37, 1.0})
        EXPECT_LT(surface_distance(model, pose_at(model, 0, time), copy, pose_at(copy, 0, time)), 1e-4F) << time;

    const Material& paint = copy.materials.at(copy.placements.at(0).materials.at(0));
    EXPECT_TRUE(near(paint.diffuse, {0.5F, 0.25F, 0.125F}));
    EXPECT_EQ(copy.textures.at(paint.map(MapKind::Diffuse).texture).levels.at(0).pixels,
              model.textures[0].levels[0].pixels);
    for (const Vertex& vertex : copy.meshes.at(copy.placements[0].mesh).vertices)
        EXPECT_TRUE(near({vertex.uv, 0}, vertex.position / 4.0F));
}

RC_GTEST_PROP(Glb, PosesAsTheSceneDoesWithAnyPivotsMirrorsAndEdits, ()) {
    Model model = arm_model();
    for (Bone& bone : model.bones) {
        bone.rest = any_transform();
        bone.rest.scale = glm::sign(bone.rest.scale) * any_number(0.7F, 1.3F); // an uneven one would shear its children
    }
    model.placements[0].mesh_to_bone = to_matrix(any_transform());
    model.clips[0].duration_seconds = 0.1;
    Scene scene = glb_scene(model);
    Instance& instance = scene.instances[0];
    instance.setup.edits[any_index(3)] = {.spaces = any_edit().spaces};
    instance.setup.program.clip = 0;
    const Model copy = through_glb(scene).model;

    const double time = any_number(0, 0.1F);
    const Pose original = pose_of(instance, time);
    const Pose read_back = pose_at(copy, 0, time);
    for (size_t bone = 0; bone < 3; ++bone)
        RC_ASSERT(near(read_back.world.bone_to_world.at(bone), original.world.bone_to_world[bone], 2e-3F));
    RC_ASSERT(surface_distance(model, original, copy, read_back) < 4e-3F);
}

TEST(Glb, StandsInTheCurrentPoseUnlessAskedForTheRestPose) {
    Scene scene = glb_scene(arm_model());
    scene.instances[0].setup.program.clip = 0;
    scene.instances[0].setup.edits[0].in(Space::Local).move = {5, 0, 0};
    scene.clock.time_seconds = 1;
    EXPECT_TRUE(near(world_point(rest_pose(through_glb(scene).model), 2), {4, 1, 0}));
    const Model at_rest = through_glb(scene, {.rest_pose = true}).model;
    EXPECT_TRUE(near(world_point(rest_pose(at_rest), 2), {0, 2, 0}));
    EXPECT_TRUE(near(world_point(pose_at(at_rest, 0, 1), 2), {-1, 1, 0}));
}

TEST(Glb, IsInMetresWithYUp) {
    Model model = arm_model();
    model.source = {.up = UpAxis::PlusZ, .meters_per_unit = 0.01};
    const Model copy = through_glb(glb_scene(model)).model;
    EXPECT_TRUE(near(world_point(pose_at(copy, 0, 1), 2), {-0.01F, 0, -0.01F}, 1e-6F));
    const Bounds bounds = posed_bounds(copy, rest_pose(copy));
    EXPECT_TRUE(near(bounds.low, {0, 0, -0.03F}, 1e-6F));
    EXPECT_TRUE(near(bounds.high, {0.01F, 0, 0}, 1e-6F));
}

TEST(Glb, KeepsEachClipsFrameRateAndNumbers) {
    Model model = arm_model();
    model.clips[0].frame_rate = 12.5;
    model.clips[0].first_frame = -7;
    const Model copy = through_glb(glb_scene(model)).model;
    EXPECT_EQ(copy.clips.at(0).frame_rate, 12.5);
    EXPECT_EQ(copy.clips[0].first_frame, -7);
    EXPECT_NEAR(copy.clips[0].duration_seconds, 1, 1e-9);
    EXPECT_LT(surface_distance(model, pose_at(model, 0, 0.3), copy, pose_at(copy, 0, 0.3)), 1e-4F);
}

TEST(Glb, BakesDriversIntoOneMoreClip) {
    Scene scene = glb_scene(arm_model());
    scene.instances[0].setup.drivers.spins = {{.bone = 1, .axis = 0, .degrees_per_second = 90}};
    scene.length_seconds = 1;
    const Model copy = through_glb(scene).model;
    ASSERT_EQ(copy.clips.size(), 2);
    EXPECT_EQ(copy.clips[1].name, "Baked");
    EXPECT_TRUE(near(world_point(pose_at(copy, 1, 1), 2), {0, 1, 1}));
}

TEST(Glb, KeepsEveryInstanceWhereItStands) {
    Scene scene = glb_scene(arm_model());
    scene.instances.push_back(scene.instances[0]);
    scene.instances[1].setup.attachment = {0, 2};
    scene.instances[1].setup.placement.translation = {3, 0, 0};
    const Model copy = through_glb(scene).model;
    EXPECT_EQ(triangle_count(copy), 4);
    EXPECT_TRUE(near(posed_bounds(copy, rest_pose(copy)).high, {4, 5, 0}));
}

TEST(Glb, ASkinKeepsItsJointsWhereBonesShareAName) {
    Model model = arm_model();
    for (Bone& bone : model.bones)
        bone.name = "twin";
    const Model copy = through_glb(glb_scene(model)).model;
    EXPECT_LT(surface_distance(model, pose_at(model, 0, 1), copy, pose_at(copy, 0, 1)), 1e-4F);
}

TEST(Glb, APhysicalMaterialReadsBackAsItWas) {
    Model model = arm_model();
    Material& material = model.materials[0];
    material.pbr = {.metal = 0.25F, .roughness = 0.5F, .ior = 2, .clearcoat = 1, .sheen_color = {0, 1, 0}};
    material.single_sided = true;
    TextureUse& map = material.map(MapKind::ClearcoatRoughness);
    map = {.texture = 0,
           .wrap_u = Wrap::Mirror,
           .uv_transform = {0, 2, 0, -3, 0, 0, 4, 5, 1},
           .magnify = Filter::Nearest,
           .mip_filter = MipFilter::NoMipmaps,
           .channel = ColorChannel::Green};
    const Material copy = through_glb(glb_scene(model)).model.materials.at(0);
    EXPECT_EQ(copy.pbr, material.pbr);
    EXPECT_TRUE(copy.single_sided);
    TextureUse read_back = copy.map(MapKind::ClearcoatRoughness);
    EXPECT_TRUE(near(glm::mat4(read_back.uv_transform), glm::mat4(map.uv_transform)));
    read_back.uv_transform = map.uv_transform;
    read_back.uv_set = map.uv_set;
    EXPECT_EQ(read_back, map);
}

TEST(Glb, InstancesReadBackWhereTheyStood) {
    Model model = arm_model();
    model.placements.push_back(
        {0, 0, to_matrix({.translation = {1, 2, 3}, .rotation = {0.6F, 0.8F, 0, 0}, .scale = {-2, 1, 4}}), {0}});
    const Model copy = through_glb(glb_scene(model)).model;
    EXPECT_EQ(triangle_count(copy), 3);
    EXPECT_LT(surface_distance(model, rest_pose(model), copy, rest_pose(copy)), 1e-4F);
}

TEST(Glb, WarnsOfWhatItsNodesCannotHold) {
    EXPECT_THAT(glb_warnings([](Model& m) { m.bones[2].rest.shear.x = 0.5F; }),
                testing::Contains(HasSubstr("bone 'hand' is sheared")));
    EXPECT_THAT(glb_warnings([](Model& m) { m.bones[0].visible = false; }),
                ElementsAre("the mesh on 'base' is hidden, and was left out"));
    const auto blink = [](Model& m) {
        m.clips[0].tracks.insert(m.clips[0].tracks.begin(),
                                 {0, Channel::Visibility, {0, 1}, {glm::vec4(1), glm::vec4(0)}});
    };
    EXPECT_THAT(glb_warnings(blink), ElementsAre(HasSubstr("cannot hide a mesh")));
}

TEST(Glb, WarnsOfAClipTooLongForItsTimes) {
    const auto lengthen = [](Model& m) {
        m.clips[0].duration_seconds = 3000;
        m.clips[0].frame_rate = 0.1;
    };
    EXPECT_THAT(glb_warnings(lengthen), ElementsAre(HasSubstr("'Bend' is too long to follow")));
}

TEST(Glb, WarnsOfWhatItsSkinsCannotHold) {
    EXPECT_THAT(glb_warnings([](Model& m) { m.meshes[1].skin.dual_quaternion_share = {1, 1, 1}; }),
                ElementsAre(HasSubstr("mesh 'sleeve': its dual-quaternion skin")));
    EXPECT_THAT(glb_warnings([](Model& m) { m.meshes[1].skin.joints[2].bone = 1; }),
                ElementsAre(HasSubstr("mesh 'sleeve' binds a bone in two poses")));

    Model crowded = model_of({{"a"}, {"b", 0}, {"c", 0}, {"d", 0}, {"e", 0}});
    place_mesh(crowded, mesh_of("web", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0);
    bind_skin(crowded, 0, {{{0, 0.2F}, {1, 0.2F}, {2, 0.2F}, {3, 0.2F}, {4, 0.2F}}, {{0, 1}}, {{0, 1}}});
    EXPECT_THAT(through_glb(glb_scene(crowded)).warnings, ElementsAre(HasSubstr("'web' has up to 5 influences")));
}

TEST(Glb, WarnsOfWhatItsMaterialsCannotHold) {
    EXPECT_THAT(glb_warnings([](Model& m) { add_map(m, MapKind::Specular, "shine.png"); }),
                ElementsAre(HasSubstr("specular maps were left out")));
    const auto add_tiled_holes = [](Model& m) {
        add_map(m, MapKind::Opacity, "holes.png");
        m.materials[0].map(MapKind::Opacity).uv_transform[0].x = 1.5F;
    };
    EXPECT_THAT(glb_warnings(add_tiled_holes), ElementsAre(HasSubstr("'holes.png' shares an image with 'paint.png'")));
}

TEST(Glb, WarnsThatTheTerrainIsLeftOut) {
    Scene scene = glb_scene(arm_model());
    scene.terrain = std::make_shared<const Terrain>(TerrainSettings{.cells = 2}, UpAxis::PlusY);
    scene.ground = GroundKind::Terrain;
    EXPECT_THAT(through_glb(scene).warnings, ElementsAre("the terrain was left out"));
}

TEST(Glb, RefusesAnEmptyScene) {
    const TempFolder folder;
    const Result<ExportWarnings> result = export_glb({}, folder.path() / "out.glb");
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, HasSubstr("out.glb: there is no model to write"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

} // namespace
} // namespace rigscope
