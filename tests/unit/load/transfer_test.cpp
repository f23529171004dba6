#include "load/transfer.h"
#include "support/model_bytes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;

/// Small, with one of each kind of record. It need not be valid: the transfer looks at no value.
Model one_of_everything() {
    Model model;
    model.source = {.format = "FBX", .up = UpAxis::PlusZ, .meters_per_unit = 0.01, .facts = {{"Author", "Ann"}}};
    model.bones = {{.name = "hull"}, {.name = "turret", .parent = 0}};
    Mesh& mesh = model.meshes.emplace_back();
    mesh.vertices.resize(3);
    mesh.indices = {2, 0, 1};
    model.placements.emplace_back().materials = {0};
    model.materials.emplace_back().name = "paint";
    model.textures.emplace_back().levels.emplace_back().width = 7;
    model.morphs.push_back({"smile", 0, 0.25F});
    model.clips.emplace_back().tracks.emplace_back().values = {glm::vec4(1.5F, -2, 0, 1)};
    model.warnings.push_back({"guess", "a guess", 1, 4});
    return model;
}

TEST(Transfer, EveryKindOfRecordArrives) {
    const Model model = received_from(bytes_of(one_of_everything())).value();
    EXPECT_EQ(model.source.meters_per_unit, 0.01);
    EXPECT_EQ(model.source.facts.at(0).value, "Ann");
    EXPECT_THAT(bone_names(model), ElementsAre("hull", "turret"));
    EXPECT_EQ(model.bones.at(1).parent, 0);
    EXPECT_THAT(model.meshes.at(0).indices, ElementsAre(2, 0, 1));
    EXPECT_THAT(model.placements.at(0).materials, ElementsAre(0));
    EXPECT_EQ(model.materials.at(0).name, "paint");
    EXPECT_EQ(model.textures.at(0).levels.at(0).width, 7);
    EXPECT_EQ(model.morphs.at(0).default_weight, 0.25F);
    EXPECT_THAT(model.clips.at(0).tracks.at(0).values, ElementsAre(glm::vec4(1.5F, -2, 0, 1)));
    EXPECT_EQ(model.warnings.at(0).count, 4U);
}

TEST(Transfer, ASkinnedSamplePosesTheSameAfterwards) {
    const Model sent = import_model(sample_path("robot.fbx")).value();
    const Model received = received_from(bytes_of(sent)).value();
    const Pose before = pose_at(sent, 0, 0.4);
    const Pose after = pose_at(received, 0, 0.4);
    EXPECT_EQ(after.world.bone_to_world, before.world.bone_to_world);
    EXPECT_EQ(posed_bounds(received, after).high, posed_bounds(sent, before).high);
    EXPECT_TRUE(bytes_of(received) == bytes_of(sent));
}

TEST(Transfer, NoTruncationGivesAModel) {
    const std::string bytes = bytes_of(one_of_everything());
    for (size_t size = 0; size < bytes.size(); ++size)
        ASSERT_FALSE(received_from(std::string_view(bytes).substr(0, size))) << size << " of " << bytes.size();
}

} // namespace
} // namespace rigscope
