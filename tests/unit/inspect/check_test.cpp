#include "inspect/checks.h"
#include "inspect/clip_poses.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as "severity code bone: message".
std::vector<std::string> findings_of(const Model& model, const CheckOptions& options = {}) {
    std::vector<std::string> lines;
    for (const Finding& finding : check(instance_of(model), options))
        lines.push_back(
            std::format("{} {} {}: {}", name_of(finding.severity), finding.code, finding.bone, finding.message));
    return lines;
}

std::vector<std::string> findings_after(const std::function<void(Model&)>& change, const CheckOptions& options = {}) {
    Model model = arm_model();
    change(model);
    return findings_of(model, options);
}

TEST(Check, IsQuietOnASoundModel) {
    EXPECT_THAT(findings_of(arm_model()), IsEmpty());
}

TEST(Check, BoneCountAndNames) {
    EXPECT_THAT(findings_of(arm_model(), {.max_bones = 3}), IsEmpty());
    EXPECT_THAT(findings_of(arm_model(), {.max_bones = 2}),
                ElementsAre("error too-many-bones 2: it has 3 bones, and the limit is 2"));
    EXPECT_THAT(findings_after([](Model& m) { m.bones[2].name = "base"; }),
                ElementsAre("warning duplicate-bone-name 2: 2 bones are named 'base'"));
}

TEST(Check, Scales) {
    const auto with_scale = [](int bone, const glm::vec3& scale) {
        return findings_after([&](Model& m) { m.bones[bone].rest.scale = scale; });
    };
    EXPECT_THAT(with_scale(2, {1, 0, 1}), ElementsAre("warning zero-scale 2: the scale is zero on bone 'hand'"));
    EXPECT_THAT(with_scale(1, {-1, 1, 1}),
                ElementsAre("warning mirrored-scale 1: the scale is mirrored on bone 'arm'"));
    EXPECT_THAT(with_scale(1, {1, 2, 1}), ElementsAre(HasSubstr("warning non-uniform-scale 1")));
    EXPECT_THAT(with_scale(2, {1, 2, 1}), ElementsAre(HasSubstr("note non-uniform-scale 2")));
    EXPECT_THAT(with_scale(1, {-2, -2, 2.01F}), IsEmpty());
}

TEST(Check, AMirrorIsFoundHoweverSmallTheScale) {
    EXPECT_THAT(findings_after([](Model& m) { m.bones[2].rest.scale = glm::vec3(-1e-20F); }),
                ElementsAre(HasSubstr("mirrored-scale 2")));
}

TEST(Check, FarPivotsOfRigidMeshesOnly) {
    const auto moved_by = [](int placement, float x) {
        return findings_after([&](Model& m) { m.placements[placement].mesh_to_bone[3].x = x; });
    };
    EXPECT_THAT(moved_by(0, 2.2F), IsEmpty());
    EXPECT_THAT(moved_by(0, 2.3F), ElementsAre(HasSubstr("note far-pivot 0")));
    EXPECT_THAT(moved_by(1, 50), IsEmpty());
}

TEST(Check, UnitsAndAxes) {
    EXPECT_THAT(findings_after([](Model& m) { m.source.meters_per_unit = 0.01; }), IsEmpty());
    EXPECT_THAT(findings_after([](Model& m) { m.source.meters_per_unit = 0.0254; }),
                ElementsAre("note odd-units -1: a unit is 0.0254 m, neither a metre nor a centimetre"));
    EXPECT_THAT(findings_after([](Model& m) { m.rest_bounds = {{0, 0, 0}, {0, 0.005F, 0}}; }),
                ElementsAre("note odd-units -1: by its own units the model is 0.005 m across"));
    EXPECT_THAT(findings_after([](Model& m) { m.source.up = UpAxis::PlusZ; }),
                ElementsAre("note odd-up-axis -1: its up axis is +z, not +y"));
}

TEST(Check, Weights) {
    const auto as_if_repaired = [](Model& m) {
        m.meshes[1].skin.unnormalized_points = 2;
        m.meshes[1].skin.worst_weight_sum = 0.5F;
    };
    EXPECT_THAT(findings_after(as_if_repaired),
                ElementsAre("warning weights-not-normalized 1: mesh 'sleeve': 2 vertices have weights that do not sum "
                            "to 1; the worst sum is 0.5"));
    EXPECT_THAT(findings_after([](Model& m) { bind_skin(m, 1, {{}, {{1, 1}}, {{2, 1}}}); }),
                ElementsAre("warning unweighted-vertices 1: mesh 'sleeve': 1 vertex has no skin weights"));
}

TEST(Check, AFifthInfluenceCountsByHowFarItMovesAVertex) {
    Model model = model_of({{"a"}, {"b", 0}, {"c", 0}, {"d", 0}, {"e", 0}});
    place_mesh(model, mesh_of("web", {{0, 0, 0}, {3, 0, 0}, {0, 4, 0}}), 0);
    bind_skin(model, 0, {{{0, 0.3F}, {1, 0.2F}, {2, 0.2F}, {3, 0.2F}, {4, 0.1F}}, {{0, 1}}, {{0, 1}}});
    EXPECT_THAT(findings_of(model), ElementsAre(HasSubstr("note too-many-influences 0")));
    model.clips = {{.name = "Pull", .duration_seconds = 1, .tracks = {{4, Channel::Translation, {0}, {{2, 0, 0, 0}}}}}};
    EXPECT_NEAR(error_of_four_influences(instance_of(model), model.placements[0]), 0.2F, 1e-6F);
    EXPECT_THAT(findings_of(model),
                ElementsAre("warning too-many-influences 0: mesh 'web': 1 vertex has more than four "
                            "influences; keeping four moves one by up to 0.2 units, 4% of the model's size"));
}

TEST(Check, JointsWithoutWeightsOrKeys) {
    Model model = arm_model();
    model.bones[1].kind = BoneKind::Joint; // and so is the empty below it
    bind_skin(model, 1, {{{1, 1}}, {{1, 1}}, {{1, 1}}});
    EXPECT_THAT(findings_of(model),
                ElementsAre("note unweighted-bone 2: some importers drop joints with no weights: bone 'hand'",
                            "note unkeyed-bone 2: some importers drop joints with no keys: bone 'hand'"));
    model.clips.clear();
    EXPECT_THAT(findings_of(model), ElementsAre(HasSubstr("unweighted-bone")));
}

TEST(Check, LoopsWhoseEndsDoNotMeet) {
    // The hand goes out by 2 and comes back to this far from where it began.
    const auto out_and_back = [](const char* name, float gap) {
        const Track track{2, Channel::Translation, {0, 0.5, 1}, {{0, 1, 0, 0}, {0, 3, 0, 0}, {0, 1 + gap, 0, 0}}};
        return findings_after([&](Model& m) { m.clips = {{.name = name, .duration_seconds = 1, .tracks = {track}}}; });
    };
    EXPECT_THAT(out_and_back("Walk", 1), ElementsAre("warning loop-gap 2: clip 'Walk' looks like a loop, but its ends "
                                                     "do not meet: bone 'hand' jumps by 1 units"));
    EXPECT_THAT(out_and_back("Poke", 0.5F), ElementsAre(HasSubstr("note loop-gap 2")));
    EXPECT_THAT(out_and_back("Poke", 1), IsEmpty());
    EXPECT_THAT(out_and_back("Walk_stop", 1), IsEmpty());
    EXPECT_THAT(out_and_back("Walk", 0.125F), IsEmpty()) << "it only stops a frame short";
}

TEST(Check, RanksImportsWarningsAndObeysItsOptions) {
    Model model = arm_model();
    model.warnings = {{"not-read", "a light"}, {"brand-new", "odd", 1}, {"texture-missing", "no map", 2}};
    EXPECT_THAT(findings_of(model), ElementsAre("error texture-missing 2: no map", "warning brand-new 1: odd",
                                                "note not-read -1: a light"));
    EXPECT_THAT(findings_of(model, {.ignored = {"texture-missing"}, .errors = {"not-read"}}),
                ElementsAre("error not-read -1: a light", "warning brand-new 1: odd"));
}

TEST(Check, NamesSixBonesAtMost) {
    const Skeleton bones{{"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"f"}, {"g"}};
    EXPECT_EQ(some_bones(bones, std::array{0, 6}), "2 bones: 'a', 'g'");
    EXPECT_EQ(some_bones(bones, std::array{0, 1, 2, 3, 4, 5, 6}), "7 bones, such as 'a', 'b', 'c', 'd', 'e', 'f'");
}

RC_GTEST_PROP(BoneDistance, IsTheLengthOfAMoveAndTheChordOfATurn, ()) {
    BoneTransform bone{any_vector(2), any_rotation(), glm::vec3(any_number(0.1F, 10))};
    const glm::mat4 before = to_matrix(bone);
    const glm::vec3 move = any_vector(2);
    RC_ASSERT(std::abs(bone_distance(before, to_matrix({move}) * before, 3) - glm::length(move)) < 1e-4F);
    const float radians = any_number(0, 3);
    bone.rotation *= glm::angleAxis(radians, glm::vec3(0, 0, 1));
    RC_ASSERT(std::abs(bone_distance(to_matrix(bone), before, 3) - 3 * 2 * std::sin(radians / 2)) < 1e-4F);
}

} // namespace
} // namespace rigscope
