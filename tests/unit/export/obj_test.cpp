#include "base/files.h"
#include "export/export.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

#include <sstream>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// An exported OBJ, in a folder of its own.
struct ObjFile {
    TempFolder folder;
    std::filesystem::path path = folder.path() / "out.obj";
    ExportWarnings warnings;

    explicit ObjFile(const Instance& instance, double time_seconds = 0)
        : warnings(export_obj({.instances = {instance}, .clock = {time_seconds}}, path).value()) {}

    /// The numbers of each line that starts with "v" or "vn", or the three points of each that starts with "f".
    std::vector<glm::vec3> rows(const std::string& keyword) const {
        std::vector<glm::vec3> found;
        std::istringstream text(read_file(path).value());
        for (std::string word; text >> word;) {
            if (word != keyword)
                continue;
            glm::vec3& row = found.emplace_back();
            for (int i = 0; i < 3 && text >> word; ++i)
                row[i] = std::stof(word);
        }
        return found;
    }
};

TEST(Obj, HoldsThePosedVerticesInTheScenesOwnUnitsAndAxes) {
    Model model = arm_model();
    model.source = {.up = UpAxis::PlusZ, .meters_per_unit = 0.01};
    Instance instance = instance_of(model);
    instance.setup.program.clip = 0;
    const ObjFile file(instance, 1);
    const std::vector<glm::vec3> points = file.rows("v");
    ASSERT_EQ(points.size(), 6);
    EXPECT_TRUE(near(points[1], {1, 0, 0}));
    EXPECT_TRUE(near(points[3], {0, 1, 0.5F}));
    EXPECT_TRUE(near(points[4], {-0.5F, 2, 0}));
    EXPECT_TRUE(near(points[5], {-2, 1, 0}));

    const Model copy = import_model(file.path).value();
    EXPECT_EQ(triangle_count(copy), 2);
    EXPECT_TRUE(near(copy.rest_bounds.low, {-2, 0, 0}));
    EXPECT_TRUE(near(copy.rest_bounds.high, {1, 2, 0.5F}));
    EXPECT_TRUE(near(copy.materials.at(copy.placements.at(0).materials.at(0)).diffuse, {0.5F, 0.25F, 0.125F}, 1e-3F));
}

RC_GTEST_PROP(Obj, NormalsAndWindingFaceOutwardsUnderAnyScaleOrMirror, ()) {
    Model model = model_of({{.name = "part", .rest = any_transform()}});
    place_mesh(model, mesh_of("slope", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}), 0);
    if (any_index(2) == 1)
        bind_skin(model, 0, {{{0, 1}}, {{0, 1}}, {{0, 1}}});
    const ObjFile file(instance_of(model));

    const std::vector<glm::vec3> points = file.rows("v");
    const glm::ivec3 face = file.rows("f").at(0) - 1.0F;
    const glm::vec3 front =
        glm::normalize(glm::cross(points.at(face.y) - points.at(face.x), points.at(face.z) - points.at(face.x)));
    const glm::vec3 behind = world_point(rest_pose(model), 0);
    RC_ASSERT(glm::dot(front, points[0] - behind) > 0);
    RC_ASSERT(near(file.rows("vn").at(0), front, 1e-3F));
}

TEST(Obj, NormalsFollowMorphs) {
    Model model = arm_model();
    model.meshes[1].morph_deltas.items[0].normal = {2, 0, 0};
    Instance instance = instance_of(model);
    instance.setup.morph_weights[0] = 0.5F;
    EXPECT_TRUE(near(ObjFile(instance).rows("vn").at(3), glm::normalize(glm::vec3(1, 0, 1))));
}

TEST(Obj, WarnsOfHiddenMeshesAndEmbeddedTextures) {
    Model model = arm_model();
    model.bones[0].visible = false;
    const ObjFile file(instance_of(model));
    EXPECT_THAT(file.warnings, ElementsAre("texture 'paint.png' is embedded, and OBJ cannot hold it",
                                           "the mesh on 'base' is hidden, and was left out"));
    EXPECT_EQ(file.rows("f").size(), 1);
}

TEST(Obj, RefusesASceneWithNothingToShow) {
    const TempFolder folder;
    const Result<ExportWarnings> result =
        export_obj({.instances = {instance_of(model_of({{"bare"}}))}}, folder.path() / "out.obj");
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, HasSubstr("there is no visible mesh"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Obj, NamesItsTexturesFromItsFolderAndSparesAnotherProgramsMaterials) {
    const TempFolder folder;
    Model model = arm_model();
    model.textures[0].path = (folder.path() / "maps/paint.png").string();
    folder.write("out.mtl", "newmtl theirs\n");
    for (int round = 0; round < 2; ++round) // its own material file is replaced
        EXPECT_THAT(export_obj({.instances = {instance_of(model)}}, folder.path() / "out.obj").value(), ElementsAre());
    EXPECT_EQ(read_file(folder.path() / "out.mtl").value(), "newmtl theirs\n");
    EXPECT_THAT(read_file(folder.path() / "out.obj").value(), testing::StartsWith("mtllib out.posed.mtl\n"));
    EXPECT_THAT(read_file(folder.path() / "out.posed.mtl").value(), HasSubstr("map_Kd maps/paint.png\n"));
}

TEST(Obj, UsesTheUvSetAndTransformOfTheColourMap) {
    Model model = arm_model();
    model.meshes[0].uv_sets = {{"first", {{0, 0}, {0, 0}, {0, 0}}}, {"second", {{1, 2}, {3, 4}, {5, 6}}}};
    model.materials[0].map(MapKind::Diffuse).uv_set = "second";
    model.materials[0].map(MapKind::Diffuse).uv_transform[0].x = 10;
    model.textures.push_back({.name = "lost.png"});
    const ObjFile file(instance_of(model));
    const std::string text = read_file(file.path).value();
    EXPECT_THAT(text, HasSubstr("vt 10 2\nvt 30 4\nvt 50 6\nusemtl paint_0\nf 1/1/1 2/2/2 3/3/3\n"));
    EXPECT_THAT(text, HasSubstr("f 4/4/4 5/5/5 6/6/6\n"));
    EXPECT_THAT(file.warnings, testing::Contains(HasSubstr("'lost.png' is missing or unreadable")));
}

} // namespace
} // namespace rigscope
