#include "export/fbx/fbx.h"
#include "export/writers.h"
#include "inspect/diff.h"
#include "pose/deform.h"
#include "support/desk.h"
#include "support/fbx_binary.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// turret-7400.fbx, with text added at its "; more ..." comments.
std::string turret_text(std::initializer_list<std::pair<std::string, std::string>> additions) {
    std::string text = data_file("turret-7400.fbx");
    for (const auto& [place, addition] : additions)
        text = replaced(text, std::format("; more {}", place), addition);
    return text;
}

std::string turret_warnings(std::initializer_list<std::pair<std::string, std::string>> additions) {
    std::string text;
    for (const Warning& warning : imported("a.fbx", turret_text(additions)).warnings)
        text += std::format("{}: {}\n", warning.code, warning.message);
    return text;
}

/// It is z up, so -1 is the usual front.
std::string turret_facing(int front_sign) {
    return replaced(turret_text({}), R"(P: "TimeMode")",
                    std::format(R"(P: "FrontAxis", "", "", "",1  P: "FrontAxisSign", "", "", "",{}
                                   P: "CoordAxis", "", "", "",0  P: "TimeMode")",
                                front_sign));
}

Bounds exported_bounds(Desk& desk, int clip = none, double seconds = 0) {
    std::filesystem::remove(desk.path("out.fbx"));
    desk.run("export out.fbx");
    const Model model = imported("out.fbx", desk.read("out.fbx"));
    EXPECT_FALSE(model.source.left_handed);
    return posed_bounds(model, pose_at(model, clip, seconds));
}

TEST(FbxTraits, ARecordWithoutChildrenMayGiveZeroAsItsEnd) {
    std::string bytes = binary_fbx(turret_text({}), {});
    for (const char* name : {"\x08Vertices", "\x07KeyTime"})
        bytes.replace(bytes.find(name) - 12, 4, 4, '\0');
    const Model model = imported("a.fbx", bytes);
    EXPECT_THAT(warning_codes(model), ElementsAre());
    EXPECT_EQ(triangle_count(model), 4);
    EXPECT_EQ(model.clips.size(), 1);
}

TEST(FbxTraits, ALeftHandedFileKeepsItsNumbersAndIsShownAndExportedMirrored) {
    Desk desk(false);
    desk.write("left.fbx", turret_facing(1));
    desk.run("open left.fbx");
    const Model& model = *desk.instance().model;
    EXPECT_EQ(axes_text(model.source), "+z up, +y front, left-handed");
    EXPECT_TRUE(near(model.rest_bounds.high, {12, 2, 0}));
    for (const Bounds& bounds : {posed_bounds(model, desk.session().poses()[0]), rest_bounds(desk.scene()),
                                 exported_bounds(desk), exported_bounds(desk, 0, 0.3)}) {
        EXPECT_TRUE(near(bounds.low, {10, -2, 0}));
        EXPECT_TRUE(near(bounds.high, {12, 0, 0}));
    }
    desk.run("up +z"); // which turns what is shown, with its -y to +z
    EXPECT_TRUE(near(rest_bounds(desk.scene()).high, {12, 0, 2}));
}

TEST(FbxTraits, TheTwoHandsDiffer) {
    const Instance right = instance_of(imported("a.fbx", turret_facing(-1)));
    EXPECT_EQ(axes_text(right.model->source), "+z up");
    const std::vector<Difference> differences = diff(right, instance_of(imported("a.fbx", turret_facing(1))));
    ASSERT_EQ(differences.size(), 1);
    EXPECT_THAT(differences[0].message, HasSubstr("became +z up, +y front, left-handed"));
}

TEST(FbxTraits, EachLodGroupShowsOneLevel) {
    Desk desk(false);
    desk.write("rocks.fbx", turret_text({{"objects", R"(
        Model: 20, "Model::big", "LodGroup" {}  Model: 21, "Model::b0", "Mesh" {}  Model: 22, "Model::b1", "Null" {}
        Model: 23, "Model::b1 mesh", "Mesh" {}  Model: 24, "Model::b2", "Mesh" {}
        Model: 30, "Model::small", "LodGroup" {}  Model: 31, "Model::s0", "Mesh" {}  Model: 32, "Model::s1", "Mesh" {})"},
                                         {"connections", R"(
        C: "OO",20,0  C: "OO",21,20  C: "OO",22,20  C: "OO",23,22  C: "OO",24,20  C: "OO",30,0  C: "OO",31,30
        C: "OO",32,30  C: "OO",1,21  C: "OO",1,23  C: "OO",1,24  C: "OO",1,31  C: "OO",1,32)"}}));
    const auto showing = [](const Model& model, const Pose& pose) {
        std::vector<std::string> names;
        for (const Placement& placement : model.placements) {
            if (pose.local.visible[placement.bone] != 0)
                names.push_back(model.bones[placement.bone].name);
        }
        return names;
    };
    const auto after = [&](const char* line) {
        desk.run(line);
        return showing(*desk.instance().model, desk.session().poses()[0]);
    };
    EXPECT_THAT(after("open rocks.fbx"), ElementsAre("base", "b0", "s0"));
    EXPECT_THAT(after("lod 1"), ElementsAre("base", "b1 mesh", "s1"));
    EXPECT_THAT(after("lod 2\nexport out.glb"), ElementsAre("base", "b2", "s1"));
    EXPECT_EQ(triangle_count(*desk.instance().model), 24);
    const Model exported = imported("out.glb", desk.read("out.glb"));
    EXPECT_THAT(showing(exported, pose_at(exported, 0, 0.5)), ElementsAre("base", "b2", "s1"));
    EXPECT_THAT(desk.refusal("lod 3"), HasSubstr("only 0 to 2"));
}

TEST(FbxTraits, AHiddenDisplayLayerHidesItsNodes) {
    for (const int show : {0, 1}) {
        const std::string layer = std::format(R"(CollectionExclusive: 20, "DisplayLayer::a", "DisplayLayer" {{
                                                     Properties70: {{ P: "Show", "bool", "", "",{} }} }})",
                                              show);
        const Model model = imported("a.fbx", turret_text({{"objects", layer}, {"connections", R"(C: "OO",2,20)"}}));
        EXPECT_EQ(model.bones[0].visible, show == 1);
        EXPECT_EQ(triangle_count(model), 4);
    }
}

TEST(FbxTraits, UserPropertiesSurviveExports) {
    Desk desk(false);
    desk.write("a.fbx", turret_text({{"of the gun", R"(
        P: "note", "KString", "", "U", "say &quot;{}&quot;"  P: "armed", "Bool", "", "A+U",1
        P: "rounds", "Integer", "", "A+U",12,0,99  P: "spread", "Number", "", "A+U",0.25,0,1
        P: "muzzle", "Vector", "", "A+U",1,2,3  P: "ammo", "Enum", "", "A+U",1, "shot~shell"
        P: "MaxHandle", "int", "Integer", "UH",7)"}}));
    desk.run("open a.fbx\nexport out.fbx\nexport out.glb");
    const auto listed = [&](const std::string& file) {
        const Model model = imported(file, desk.read(file));
        std::vector<std::string> lines;
        for (const UserProperty& property : model.bones.at(bones_matching(model.bones, "gun \"A\"").at(0)).properties)
            lines.push_back(std::format("{}={}", property.name, property_text(property)));
        return lines;
    };
    EXPECT_THAT(listed("a.fbx"), ElementsAre("note=say \"{}\"", "armed=true", "rounds=12", "spread=0.25",
                                             "muzzle=1, 2, 3", "ammo=shell"));
    EXPECT_EQ(listed("out.fbx"), listed("a.fbx"));
    EXPECT_THAT(listed("out.glb"), testing::UnorderedElementsAre("note=say \"{}\"", "armed=true", "rounds=12",
                                                                 "spread=0.25", "muzzle=1, 2, 3", "ammo=1"));
}

TEST(FbxTraits, UvSwapComesBeforeTheTexturesOwnTransform) {
    const Model model = imported("a.fbx", turret_text({{"objects", R"(Texture: 20, "Texture::t", "" {
        FileName: "t.png"  Properties70: { P: "UVSwap", "", "", "",1  P: "Scaling", "", "", "",2,1,1 } })"},
                                                       {"connections", R"(C: "OP",20,4,"DiffuseColor")"}}));
    EXPECT_TRUE(near(model.materials[0].map(MapKind::Diffuse).uv_transform * glm::vec3(0.25, 0.75, 1), {1.5, 0.25, 1}));
}

TEST(FbxTraits, WhatIsNotDrawnIsWarnedOf) {
    const std::string layered = turret_warnings(
        {{"objects",
          R"(Texture: 20, "Texture::a", "" { FileName: "a.png" }  LayeredTexture: 22, "LayeredTexture::", "" {}
                        Texture: 21, "Texture::b", "" { FileName: "b.png" })"},
         {"connections", R"(C: "OO",20,22  C: "OO",21,22  C: "OP",22,4,"DiffuseColor")"}});
    EXPECT_THAT(layered, HasSubstr("not-read: not drawn: 1 texture, such as 'b.png' on a further layer of Diffuse"));
    EXPECT_THAT(layered, HasSubstr("texture-missing: texture 'b.png'"));
    const std::string holes = R"(LayerElementHole: 0 { MappingInformationType: "ByPolygon"  Hole: *1 { a: 1 } })";
    EXPECT_THAT(turret_warnings({{"geometry", holes}}), HasSubstr("not-read: mesh 'base' marks 1 face as holes"));
    EXPECT_EQ(turret_warnings({{"geometry", replaced(holes, "a: 1", "a: 0")}}), "");
    EXPECT_EQ(turret_warnings({{"connections", R"(C: "OP",7,4,"DiffuseColor")"}}),
              "not-read: not read: the animation of 1 material property, such as DiffuseColor of 'red'\n");
}

} // namespace
} // namespace rigscope
