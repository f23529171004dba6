#include "pose/deform.h"
#include "support/models.h"
#include "support/near.h"

#include <algorithm>
#include <cmath>
#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;

/// Adds text to turret-7400.fbx, at its "; more ..." comments.
Model turret_with(std::initializer_list<std::pair<std::string, std::string>> additions) {
    std::string text = data_file("turret-7400.fbx");
    for (const auto& [place, addition] : additions)
        text = replaced(text, std::format("; more {}", place), addition);
    return imported("turret.fbx", text);
}

TEST(FbxScene, PreRotationCountsOnlyWhereRotationIsActive) {
    const std::string turns = R"(P: "PreRotation", "", "", "",0,0,90  P: "Lcl Rotation", "", "", "",90,0,0 )";
    const auto y_axis = [](const Model& model) { return glm::vec3(rest_pose(model).world.bone_to_world[1][1]); };
    const auto x_axis = [](const Model& model) { return glm::vec3(rest_pose(model).world.bone_to_world[1][0]); };
    const Model inactive = turret_with({{"of the gun", turns}});
    const Model active = turret_with({{"of the gun", turns + R"(P: "RotationActive", "", "", "",1)"}});
    EXPECT_TRUE(near(x_axis(inactive), {1, 0, 0}));
    EXPECT_TRUE(near(x_axis(active), {0, 1, 0}));
    EXPECT_TRUE(near(y_axis(active), {0, 0, 1}));
}

TEST(FbxScene, AGeometricTransformMovesOnlyTheMesh) {
    const Model model = turret_with({{"of the base", R"(P: "GeometricTranslation", "", "", "",0,0,5)"}});
    EXPECT_TRUE(near(model.rest_bounds.low, {10, 0, 5}));
    EXPECT_TRUE(near(world_point(rest_pose(model), 1), {10, 0, 0}));
}

TEST(FbxScene, InstancesShareAMeshAndHiddenOnesCount) {
    const Model model =
        turret_with({{"of the gun", R"(P: "Visibility", "", "", "",0)"}, {"connections", R"(C: "OO",1,3)"}});
    EXPECT_EQ(model.meshes.size(), 1);
    EXPECT_EQ(triangle_count(model), 8);
    EXPECT_FALSE(model.bones[1].visible);
}

TEST(FbxScene, LayersMapByPointFaceOrIndex) {
    const Model model = turret_with({{"geometry", R"(
        LayerElementNormal: 0 { MappingInformationType: "ByPolygon" ReferenceInformationType: "Direct"
            Normals: *3 { a: 0,1,0 } }
        LayerElementUV: 0 { MappingInformationType: "ByPolygonVertex" ReferenceInformationType: "IndexToDirect"
            UV: *4 { a: 0,0,0.5,1 } UVIndex: *6 { a: 0,1,0,0,0,0 } }
        LayerElementColor: 0 { MappingInformationType: "ByVertice" ReferenceInformationType: "IndexToDirect"
            Colors: *8 { a: 1,1,1,1,0,0,1,1 } ColorIndex: *6 { a: 0,1,0,0,0,0 } })"}});
    const Vertex& vertex = *std::ranges::find(model.meshes[0].vertices, 1U, &Vertex::point);
    EXPECT_TRUE(near(vertex.normal, {0, 1, 0}));
    EXPECT_EQ(vertex.uv, glm::vec2(0.5F, 1));
    EXPECT_EQ(vertex.color, glm::u8vec4(0, 0, 255, 255));
}

/// The point (0, 0, 0) of the base is shared evenly between the base and the gun, which has turned half way round.
glm::vec3 shared_point(const std::string& skin_fields, double time_seconds) {
    const Model model =
        turret_with({{"objects", R"(
        Deformer: 10, "Deformer::", "Skin" { )" +
                                     skin_fields + R"( }
        Deformer: 11, "SubDeformer::", "Cluster" { Indexes: *1 { a: 0 } Weights: *1 { a: 3 } }
        Deformer: 12, "SubDeformer::", "Cluster" { Indexes: *1 { a: 0 } Weights: *1 { a: 3 } })"},
                     {"connections", R"(C: "OO",10,1  C: "OO",11,10  C: "OO",12,10  C: "OO",2,11  C: "OO",3,12)"}});
    return posed_positions(model, model.placements[0], pose_at(model, 0, time_seconds))[0];
}

TEST(FbxScene, SkinsAreLinearDualQuaternionOrBlended) {
    const double quarter_turn = 0.32635182; // where 3t² - 2t³ is a quarter
    const glm::vec3 linear(11, 1, 0);
    const glm::vec3 arc(10 + std::sqrt(2), 2 - std::sqrt(2), 0);
    EXPECT_TRUE(near(shared_point("", quarter_turn), linear, 1e-3F));
    EXPECT_TRUE(near(shared_point(R"(SkinningType: "DualQuaternion")", quarter_turn), arc, 1e-3F));
    EXPECT_TRUE(
        near(shared_point(R"(SkinningType: "Blend" Indexes: *1 { a: 0 } BlendWeights: *1 { a: 0.5 })", quarter_turn),
             (linear + arc) / 2.0F, 1e-3F));
}

TEST(FbxScene, ABlendShapeHasADefaultAndInBetweens) {
    const Model model = turret_with({{"objects", R"(
        Deformer: 10, "Deformer::", "BlendShape" { }
        Deformer: 11, "SubDeformer::dent", "BlendShapeChannel" { DeformPercent: 75 FullWeights: *2 { a: 50,100 } }
        Geometry: 12, "Geometry::", "Shape" { Indexes: *1 { a: 0 } Vertices: *3 { a: 0,0,4 } }
        Geometry: 13, "Geometry::", "Shape" { Indexes: *1 { a: 0 } Vertices: *3 { a: 0,0,2 } })"},
                                     {"connections", R"(C: "OO",10,1  C: "OO",11,10  C: "OO",12,11  C: "OO",13,11)"}});
    EXPECT_EQ(model.morphs.at(0).name, "dent");
    EXPECT_FLOAT_EQ(model.rest_bounds.high.z, 3);
}

TEST(FbxScene, ALayerAddsByItsWeight) {
    const Model model =
        turret_with({{"objects", R"(
        AnimationLayer: 10, "AnimLayer::", "" { Properties70: { P: "Weight", "", "", "",50 } }
        AnimationCurveNode: 11, "AnimCurveNode::T", "" { Properties70: { P: "d|X", "", "", "",0  P: "d|Y", "", "", "",8 } })"},
                     {"connections", R"(C: "OO",10,5  C: "OO",11,10  C: "OP",11,2, "Lcl Translation")"}});
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0), 0), {10, 4, 0}));
}

TEST(FbxScene, AnEmbeddedTextureIsDecoded) {
    const Model model = turret_with({{"objects", R"(
        Texture: 10, "Texture::", "" { RelativeFilename: "dot.tga" }
        Video: 11, "Video::", "Clip" { Content: , "AAACAAAAAAAAAAAAAQABABgA/wAA" })"},
                                     {"connections", R"(C: "OO",11,10  C: "OP",10,4, "DiffuseColor")"}});
    EXPECT_THAT(model.textures.at(0).levels.at(0).pixels, ElementsAre(0, 0, 255, 255));
}

TEST(FbxScene, WhatIsNotReadIsNamed) {
    const Model model = turret_with({{"objects", R"(
        Geometry: 10, "Geometry::dome", "NurbsSurface" { }
        Constraint: 11, "Constraint::aim", "Aim" { })"}});
    ASSERT_THAT(warning_codes(model), ElementsAre("not-read", "not-read"));
    EXPECT_EQ(model.warnings[0].message, "not read: 1 NURBS object, such as 'dome'");
    EXPECT_EQ(model.warnings[1].message, "not read: 1 constraint, such as 'aim'");
}

TEST(FbxScene, CyclesAndBadIndicesAreRepairedWithWarnings) {
    EXPECT_THAT(warning_codes(turret_with({{"connections", R"(C: "OO",2,3)"}})), ElementsAre("parent-cycle"));
    EXPECT_THAT(
        warning_codes(imported("a.fbx", replaced(data_file("turret-7400.fbx"), "0,1,2,3,4,-6", "0,1,-3,3,4,-99"))),
        ElementsAre("bad-index"));
}

TEST(FbxScene, Version6KeepsTheFirstOfTwoNodesWithOneName) {
    const Model model = imported("a.fbx", replaced(data_file("turret-6100.fbx"), "Producer Top", "base"));
    EXPECT_EQ(model.bones.size(), 2);
    EXPECT_THAT(warning_codes(model), ElementsAre("not-read"));
}

} // namespace
} // namespace rigscope
