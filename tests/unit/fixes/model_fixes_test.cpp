#include "fixes/pivot.h"
#include "fixes/refresh.h"
#include "fixes/remove.h"
#include "fixes/rename.h"
#include "fixes/resize.h"
#include "fixes/socket.h"
#include "fixes/texture.h"
#include "fixes/turn.h"
#include "fixes/weights.h"
#include "model/validate.h"
#include "pose/deform.h"
#include "support/arbitrary.h"
#include "support/matchers.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/near.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {
namespace {

/// Any rig, perhaps with a sheared bone, that has a rigid mesh and a skinned one with a morph.
Model any_dressed_rig() {
    Model model = any_rig();
    const auto any_bone = [&] { return any_index(model.bones.size()); };
    if (any_index(3) == 2)
        model.bones[any_bone()].rest.shear = any_vector(0.3F);
    for (const char* name : {"plate", "sleeve"})
        place_mesh(model, mesh_of(name, {{0, 0, 0}, {1, 0, 0.5F}, {0, 2, 0}}), any_bone());
    model.placements[0].mesh_to_bone = to_matrix(any_transform());
    bind_skin(model, 1, {{{0, 1}}, {{1, 0.75F}, {0, 0.25F}}, {}});
    add_morph(model, 1, "bulge", {0.25F, 0, 0.5F});
    model.morphs[0].default_weight = 0.5F;
    refresh_bounds(model);
    return model;
}

/// Whether each vertex of `after` is where `change` takes that of `before`, at rest and at some moment of each clip.
testing::AssertionResult moves_alike(const Model& before, const Model& after, const glm::mat4& change) {
    if (const Result<> valid = validate(after); !valid)
        return testing::AssertionFailure() << valid.error().message;
    const double time = any_number(0, 2);
    for (int clip = none; clip < std::ssize(before.clips); ++clip) {
        const auto points = [&](const Model& model) {
            return outline_points(model, clip == none ? rest_pose(model) : pose_at(model, clip, time));
        };
        const std::vector<glm::vec3> were = points(before);
        const std::vector<glm::vec3> are = points(after);
        for (size_t i = 0; i < were.size(); ++i) {
            if (auto same = near(are.at(i), transform_point(change, were[i]), 3e-3F * glm::length(change[0])); !same)
                return same << " in clip " << clip;
        }
    }
    return testing::AssertionSuccess();
}

RC_GTEST_PROP(ModelFixes, ATurnTurnsEveryVertexOfEveryPose, ()) {
    const Model model = any_dressed_rig();
    const auto up = static_cast<SignedAxis>(any_index(6));
    const auto front = static_cast<SignedAxis>(any_index(6));
    const Result<glm::mat3> turn = upright_turn(up, front);
    RC_ASSERT(turn.has_value() == (static_cast<int>(up) % 3 != static_cast<int>(front) % 3));
    RC_PRE(turn.has_value());
    RC_ASSERT(near(*turn * direction_of(up), {0, 1, 0}) && near(*turn * direction_of(front), {0, 0, 1}));
    RC_ASSERT(glm::determinant(*turn) == 1.0F);
    RC_ASSERT(moves_alike(model, turned(model, *turn), glm::mat4(*turn)));
}

RC_GTEST_PROP(ModelFixes, ResizingLeavesNoScaleInABone, ()) {
    const Model model = any_dressed_rig();
    const float factor = std::pow(10.0F, any_number(-3, 3));
    const Model fixed = resized(model, factor);
    RC_ASSERT(moves_alike(model, fixed, glm::mat4(glm::mat3(factor))));
    for (size_t bone = 0; bone < model.bones.size(); ++bone)
        RC_ASSERT(near(fixed.bones[bone].rest.scale, model.bones[bone].rest.scale, 0));
}

RC_GTEST_PROP(ModelFixes, StandingPutsTheUndersideOnTheOrigin, ()) {
    const Model model = any_dressed_rig();
    const glm::vec3 move = move_to_stand(model);
    const Model fixed = shifted(model, move);
    RC_ASSERT(moves_alike(model, fixed, glm::translate(glm::mat4(1), move)));
    const Bounds& bounds = fixed.rest_bounds;
    RC_ASSERT(near({bounds.center().x, bounds.low.y, bounds.center().z}, glm::vec3(0), 1e-3F));
}

RC_GTEST_PROP(ModelFixes, APivotMovesAndNothingElse, ()) {
    const Model model = any_dressed_rig();
    const int bone = any_index(model.bones.size());
    RC_PRE(can_move_pivot(model, bone));
    const glm::vec3 point = any_vector(1);
    const Model fixed = with_pivot(model, bone, point);
    RC_ASSERT(near(rest_pose(fixed).world.pivots[bone], world_point(rest_pose(model), bone, point), 1e-3F));
    RC_ASSERT(moves_alike(model, fixed, glm::mat4(1)));
}

RC_GTEST_PROP(ModelFixes, ASocketRidesOnItsBone, ()) {
    const Model model = any_dressed_rig();
    const int bone = any_index(model.bones.size());
    const glm::vec3 point = any_vector(1);
    const Model fixed = with_socket(model, "grip", bone, point);
    const int socket = model.bones[bone].subtree_end;
    RC_ASSERT(fixed.bones[socket].name == "grip");
    RC_ASSERT(
        near(world_point(pose_at(fixed, 0, 0.5), socket), world_point(pose_at(model, 0, 0.5), bone, point), 1e-3F));
    RC_ASSERT(moves_alike(model, fixed, glm::mat4(1)));
}

RC_GTEST_PROP(ModelFixes, UnneededBonesLeaveNoTrace, ()) {
    const Model model = any_dressed_rig();
    const std::vector<bool> needed = needed_bones(model, std::vector<bool>(model.bones.size(), false));
    const Model fixed = with_only_bones(model, needed);
    RC_ASSERT(std::ssize(fixed.bones) == std::count(needed.begin(), needed.end(), true));
    RC_ASSERT(moves_alike(model, fixed, glm::mat4(1)));
}

TEST(ModelFixes, ATurnTurnsNormalsAndGivesNoBoneARotation) {
    const Model fixed = turned(arm_model(), upright_turn(SignedAxis::PlusZ, SignedAxis::MinusY).value());
    EXPECT_TRUE(near(fixed.meshes[0].vertices[0].normal, {0, 1, 0}));
    for (const Bone& bone : fixed.bones)
        EXPECT_EQ(radians_between(bone.rest.rotation, no_rotation), 0);
}

TEST(ModelFixes, AMeshTakesItsMorphsAndTheirKeysAlong) {
    const Model fixed = without_mesh(arm_model(), 1);
    EXPECT_TRUE(validate(fixed));
    EXPECT_THAT(fixed.morphs, IsEmpty());
    EXPECT_THAT(fixed.clips[0].tracks, SizeIs(1));
    EXPECT_EQ(fixed.rest_bounds.high.y, 0.5F);
    EXPECT_EQ(without_mesh(arm_model(), 0).morphs.at(0).mesh, 0);
}

TEST(ModelFixes, TheFourStrongestWeightsSumToOne) {
    Model model = model_of({{"a"}, {"b"}, {"c"}, {"d"}, {"e"}});
    place_mesh(model, mesh_of("skin", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0);
    bind_skin(model, 0, {{{4, 0.3F}, {1, 0.25F}, {2, 0.2F}, {3, 0.15F}, {0, 0.1F}}, {{0, 1}}, {}});
    const Model fixed = with_four_weights(model);
    EXPECT_TRUE(validate(fixed));
    const std::span<const Influence> kept = fixed.meshes[0].skin.influences.of(0);
    ASSERT_EQ(kept.size(), 4U);
    EXPECT_EQ(kept[0].joint, 4U);
    EXPECT_FLOAT_EQ(kept[0].weight, 0.3F / 0.9F);
}

TEST(ModelFixes, ATextureStaysWhileAnotherMapUsesIt) {
    Model model = arm_model();
    const Texture other{.name = "new.png", .path = "/new.png", .levels = model.textures[0].levels};
    EXPECT_THAT(with_texture(model, 0, MapKind::Diffuse, other).textures, SizeIs(1));
    model.materials[0].map(MapKind::Emissive).texture = 0;
    const Model fixed = with_texture(model, 0, MapKind::Diffuse, other);
    EXPECT_EQ(fixed.textures.at(fixed.materials[0].map(MapKind::Diffuse).texture).name, "new.png");
    EXPECT_EQ(fixed.textures.at(fixed.materials[0].map(MapKind::Emissive).texture).name, "paint.png");
}

TEST(Renaming, APatternHasOneStar) {
    const auto renamed = [](const char* pattern, const char* replacement) {
        return with_pattern({"rig:arm_l", "rig:", "arm_r", "aba"}, pattern, replacement, "bone");
    };
    EXPECT_THAT(renamed("*_l", "left_*").value(), ElementsAre("left_rig:arm", "rig:", "arm_r", "aba"));
    EXPECT_THAT(renamed("rig:*", "*").error().message, HasSubstr("'rig:' would be left without a name"));
    EXPECT_THAT(renamed("rig:*_l", "*_r").error().message, HasSubstr("'arm_r' is taken"));
    EXPECT_THAT(renamed("ab*ba", "x").error().message, HasSubstr("no bone's name fits"));
    EXPECT_THAT(renamed("**", "*").error().message, HasSubstr("needs one *"));
}

RC_GTEST_PROP(Renaming, NumberingLeavesNoTwins, ()) {
    NameList names{"a", "a"};
    for (int more = any_index(8); more > 0; --more)
        names.emplace_back(std::array{"a", "a_2", "a_3", "b"}.at(any_index(4)));
    const NameList numbered = with_twins_numbered(names, "bone").value();
    RC_ASSERT(std::set<std::string>(numbered.begin(), numbered.end()).size() == names.size());
    for (size_t i = 0; i < names.size(); ++i)
        RC_ASSERT(numbered[i] == names[i] || std::ranges::count(std::span(names).first(i), names[i]) > 0);
}

} // namespace
} // namespace rigscope
