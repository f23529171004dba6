#include "export/fbx/fbx.h"
#include "export/fbx/keys.h"
#include "export/fbx/record.h"
#include "pose/deform.h"
#include "pose/sample.h"
#include "support/arbitrary.h"
#include "support/flat_rig.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

Written fbx_of(const Model& model) {
    return write_fbx(model, "out.fbx").value();
}

Model through_fbx(const Model& model, Importer importer = Importer::Auto) {
    return imported("out.fbx", fbx_of(model).files[0].bytes, {.importer = importer});
}

/// The farthest that a vertex of either model lies from the other's.
float vertex_gap(const Model& a, const Model& b, int clip, double seconds) {
    const std::array points{outline_points(a, pose_at(a, clip, seconds)), outline_points(b, pose_at(b, clip, seconds))};
    float widest = 0;
    for (size_t side = 0; side < 2; ++side) {
        for (const glm::vec3& point : points.at(side)) {
            float nearest = INFINITY;
            for (const glm::vec3& other : points.at(1 - side))
                nearest = std::min(nearest, glm::distance(point, other));
            widest = std::max(widest, nearest);
        }
    }
    return widest;
}

RC_GTEST_PROP(FbxWriter, RigsPoseAlikeWhenReadBack, ()) {
    Model model = any_flat_rig();
    const int turning = any_index(model.bones.size()); // wild turns need many keys, so only one bone keeps its own
    for (Clip& each : model.clips)
        std::erase_if(each.tracks, [&](const Track& track) {
            return track.channel == Channel::Rotation && track.target != turning;
        });
    const Model back = through_fbx(model);
    RC_ASSERT(bone_names(back) == bone_names(model));
    const int clip = any_index(model.clips.size());
    const double seconds = any_number(0, static_cast<float>(model.clips[clip].duration_seconds));
    const Pose want = pose_at(model, clip, seconds);
    const Pose have = pose_at(back, clip, seconds);
    for (size_t bone = 0; bone < model.bones.size(); ++bone)
        RC_ASSERT(near(have.world.bone_to_world[bone], want.world.bone_to_world[bone], reach_of(want) / 1000));
}

RC_GTEST_PROP(FbxWriter, EulerKeysFollowTheArcEvenThroughGimbalLock, ()) {
    const glm::quat locked(from_euler_degrees({any_number(-180, 180), 90, any_number(-180, 180)}));
    const Track track{0,
                      Channel::Rotation,
                      {0, 1, 2},
                      {to_track_value(any_rotation()), to_track_value(locked), to_track_value(any_rotation())}};
    const std::vector<fbx_output::Key> keys = fbx_output::euler_keys(track, glm::dvec3(0));
    const double fraction = any_number(0, 1);
    for (size_t i = 1; i < keys.size(); ++i) {
        const glm::quat have(from_euler_degrees(glm::mix(keys[i - 1].value, keys[i].value, fraction)));
        const double seconds = glm::mix(keys[i - 1].time_seconds, keys[i].time_seconds, fraction);
        RC_ASSERT(radians_between(have, to_rotation(sample_track(track, seconds))) < 3e-4F);
    }
}

TEST(FbxWriter, SkinsAndMorphsDeformAlikeInBothReaders) {
    const Model model = arm_model();
    for (const Importer importer : {Importer::Auto, Importer::Assimp}) {
        const Model back = through_fbx(model, importer);
        ASSERT_THAT(back.morphs, SizeIs(1));
        for (const double seconds : {0.0, 0.4, 1.0})
            EXPECT_LT(vertex_gap(model, back, 0, seconds), 1e-3F) << seconds;
    }
}

TEST(FbxWriter, GivesABoneATwinOnlyWhereSkinsAreBoundInDifferentPoses) {
    Model model = arm_model();
    place_mesh(model, mesh_of("cuff", {{0, 1, 0}, {1, 2, 0}, {0, 2, 1}}), 0);
    bind_skin(model, 2, {{{0, 1}}, {{1, 1}}, {{1, 1}}});
    EXPECT_THAT(fbx_of(model).warnings, IsEmpty());
    for (Joint& joint : std::span(model.meshes[2].skin.joints).subspan(1))
        joint.mesh_to_bone[3].x += 0.5F;
    EXPECT_THAT(fbx_of(model).warnings, ElementsAre(HasSubstr("added 1 bone ")));
    const Model back = through_fbx(model);
    EXPECT_THAT(bone_names(back), Contains("arm_bind2"));
    EXPECT_LT(vertex_gap(model, back, 0, 0.5), 1e-3F);
}

TEST(FbxWriter, StatesWhereTheNodeAboveASkeletonIsInTheWorld) {
    Model model = model_of({{.name = "world", .rest = {.translation = {1, 0, 0}}},
                            {.name = "armature", .parent = 0, .rest = {.translation = {0, 2, 0}}},
                            {.name = "hips", .parent = 1, .rest = {.translation = {0, 0, 3}}}});
    place_mesh(model, mesh_of("skin", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0);
    bind_skin(model, 0, {{{0, 1}}, {{0, 1}}, {{0, 1}}});
    model.meshes[0].skin.joints = {model.meshes[0].skin.joints[2]};
    const fbx_output::Value armature(glm::dmat4(to_matrix({.translation = {1, 2, 0}})));
    EXPECT_THAT(fbx_of(model).files[0].bytes, HasSubstr("TransformAssociateModel" + armature.bytes));
}

TEST(FbxWriter, KeepsInBetweens) {
    Model model = arm_model();
    Mesh& mesh = model.meshes[1];
    mesh.morph_targets.insert(mesh.morph_targets.begin(), {0, 0.5F, 1});
    mesh.morph_deltas.items[0].target = 1;
    mesh.morph_deltas.items.insert(mesh.morph_deltas.items.begin(), {{0, 0, -1}, 0});
    for (size_t point = 1; point < mesh.morph_deltas.starts.size(); ++point)
        ++mesh.morph_deltas.starts[point];
    EXPECT_LT(vertex_gap(model, through_fbx(model), 0, 0.5), 1e-3F);
}

TEST(FbxWriter, SharesInstancesAndBakesOnlyAShearedPlacement) {
    Model model = model_of({{.name = "a"}, {.name = "b", .rest = {.translation = {3, 0, 0}}}, {.name = "c"}});
    place_mesh(model, mesh_of("sail", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0);
    model.placements.push_back({0, 1, to_matrix({.translation = {0, 2, 0}, .scale = {-1, 2, 1}}), {0}});
    model.placements.push_back({0, 2, to_matrix({.shear = {0.5F, 0, 0}}), {0}});
    model.clips.push_back({.name = "Still", .duration_seconds = 1});
    const Model back = through_fbx(model);
    EXPECT_THAT(back.meshes, SizeIs(2));
    ASSERT_THAT(back.clips, SizeIs(1));
    EXPECT_LT(vertex_gap(model, back, 0, 0), 1e-5F);
}

TEST(FbxWriter, StatesAxesUnitsAndFrames) {
    Model model = arm_model();
    model.source.up = UpAxis::PlusZ;
    model.source.meters_per_unit = 0.0254;
    model.clips[0].first_frame = 5;
    for (const double rate : {24.0, 30.0, 17.5}) {
        model.clips[0].frame_rate = rate;
        const Model back = through_fbx(model);
        EXPECT_EQ(back.source.up, UpAxis::PlusZ);
        EXPECT_DOUBLE_EQ(back.source.meters_per_unit, 0.0254);
        EXPECT_EQ(back.clips[0].frame_rate, rate);
        EXPECT_NEAR(back.clips[0].first_frame, 5, 1e-6);
        EXPECT_NEAR(back.clips[0].duration_seconds, 1, 1e-6);
    }
}

TEST(FbxWriter, HidesAtTheKey) {
    Model model = arm_model();
    model.clips[0].tracks = {{0, Channel::Visibility, {0, 0.5}, {glm::vec4(1), glm::vec4(0)}}};
    const Model back = through_fbx(model);
    const int plate = bones_matching(back.bones, "base_mesh1").at(0);
    EXPECT_TRUE(pose_at(back, 0, 0.45).local.visible[plate]);
    EXPECT_FALSE(pose_at(back, 0, 0.55).local.visible[plate]);
}

TEST(FbxWriter, EmbedsTexturesWithTheirTransformUnderBareNames) {
    Model model = arm_model();
    model.textures[0].name = "C:\\art\\old:skin.pic";
    const glm::mat3 tiled(0, 2, 0, -3, 0, 0, 0.25F, 0.5F, 1);
    model.materials[0].map(MapKind::Diffuse).uv_transform = tiled;
    const Model back = through_fbx(model);
    ASSERT_THAT(back.textures, SizeIs(1));
    EXPECT_EQ(back.textures[0].name, "old_skin.png");
    EXPECT_EQ(back.textures[0].levels[0].pixels, model.textures[0].levels[0].pixels);
    EXPECT_TRUE(near(glm::mat4(back.materials[0].map(MapKind::Diffuse).uv_transform), glm::mat4(tiled)));

    const Written beside = write_fbx_and_textures(model, "game/arm.fbx").value();
    ASSERT_THAT(beside.files, SizeIs(2));
    EXPECT_EQ(beside.files[1].path, "game/arm_old_skin.png");
    EXPECT_EQ(imported("arm.fbx", beside.files[0].bytes).textures[0].name, "arm_old_skin.png");
}

TEST(FbxWriter, WarnsOfWhatItCannotHold) {
    Model model = arm_model();
    EXPECT_THAT(fbx_of(model).warnings, IsEmpty());
    model.materials[0].pbr.emplace();
    model.materials[0].map(MapKind::Metal).texture = 0;
    model.clips.push_back(model.clips[0]);
    model.clips[1].frame_rate = 12;
    EXPECT_THAT(fbx_of(model).warnings, UnorderedElementsAre(HasSubstr("lost 1 map"), HasSubstr("nearest Phong"),
                                                             HasSubstr("'Bend_2'"), HasSubstr("one frame rate")));
}

} // namespace
} // namespace rigscope
