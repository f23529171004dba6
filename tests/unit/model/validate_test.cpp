#include "import/finish/finish.h"
#include "model/validate.h"
#include "support/arbitrary.h"
#include "support/meshes.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

std::string complaint_about(const Model& model) {
    const Result<> valid = validate(model);
    return valid ? "" : valid.error().message;
}

void expect_refused(const std::function<void(Model&)>& damage, const char* complaint) {
    Model model = arm_model();
    damage(model);
    EXPECT_THAT(complaint_about(model), testing::HasSubstr(complaint));
}

TEST(Validate, AcceptsAModelWithEveryPart) {
    EXPECT_EQ(complaint_about(arm_model()), "");
}

RC_GTEST_PROP(Validate, AcceptsAnyHierarchyAndNoOtherParentOrSubtreeInIt, ()) {
    Model model = any_rig();
    RC_ASSERT(complaint_about(model).empty());
    Bone& bone = model.bones[any_index(model.bones.size())];
    int& link = any_index(2) == 0 ? bone.parent : bone.subtree_end;
    const int other = any_index(model.bones.size() + 4) - 2;
    RC_PRE(other != link);
    link = other;
    RC_ASSERT(complaint_about(model).starts_with("bone "));
}

TEST(Validate, Source) {
    expect_refused([](Model& m) { m.source.format = "\xFF"; }, "its format is not UTF-8");
    expect_refused([](Model& m) { m.source.format_version = "\xFF"; }, "its format version is not UTF-8");
    expect_refused([](Model& m) { m.source.up = UpAxis{6}; }, "its up axis has the unknown value 6");
    expect_refused([](Model& m) { m.source.meters_per_unit = 0; }, "its unit is 0, and must be more than 0");
    expect_refused([](Model& m) { m.source.ticks_per_second = -1; }, "its tick rate is -1, and must be 0 or more");
    expect_refused([](Model& m) { m.source.facts = {{"Author", "Jos\xE9"}}; }, "fact 0: its value is not UTF-8");
    expect_refused([](Model& m) { m.warnings = {{"code", "text", 3}}; }, "warning 0: it refers to bone 3, of 3");
    expect_refused([](Model& m) { m.warnings = {{"code", "\xFF"}}; }, "warning 0: its message is not UTF-8");
    expect_refused([](Model& m) { m.rest_bounds.high.x = infinity; }, "its rest bounds are not finite");
}

TEST(Validate, Bones) {
    expect_refused([](Model& m) { m.bones.clear(); }, "it has no bones");
    expect_refused([](Model& m) { m.bones[1].name = "\xC3"; }, "bone 1: its name is not UTF-8");
    expect_refused([](Model& m) { m.bones[1].parent = 2; }, "bone 1 'arm': its parent is 2");
    expect_refused([](Model& m) { m.bones[2].parent = 0; }, "bone 2 'hand': its parent is 0");
    expect_refused([](Model& m) { m.bones[1].subtree_end = 2; }, "bone 2 'hand': its parent is 1");
    expect_refused([](Model& m) { m.bones[0].subtree_end = 2; },
                   "bone 1 'arm': its subtree ends at 3, and must end at 2 to 2");
    expect_refused([](Model& m) { m.bones[0].subtree_end = 4; }, "bone 0 'base': its subtree ends at 4");
    expect_refused([](Model& m) { m.bones[2].subtree_end = 2; }, "bone 2 'hand': its subtree ends at 2");
    expect_refused([](Model& m) { m.bones[1].kind = BoneKind{5}; }, "bone 1 'arm': its kind has");
    expect_refused([](Model& m) { m.bones[1].inheritance = ScaleInheritance{3}; },
                   "bone 1 'arm': its scale inheritance has");
    expect_refused([](Model& m) { m.bones[2].rest.shear.z = not_a_number; },
                   "bone 2 'hand': its rest transform is not finite");
}

TEST(Validate, Triangles) {
    expect_refused([](Model& m) { m.meshes[0].indices.push_back(0); },
                   "mesh 0 'plate': its 4 indices are not whole triangles");
    expect_refused([](Model& m) { m.meshes[0].indices[1] = 3; }, "index 1: it refers to vertex 3, of 3");
    expect_refused([](Model& m) { m.meshes[0].indices[1] = 0; }, "vertex 1: no triangle uses it");
    expect_refused([](Model& m) { m.meshes[0].parts[0].first_index = 3; }, "part 0: it starts at index 3");
    expect_refused([](Model& m) { m.meshes[0].parts[0].index_count = 2; }, "part 0: its 2 indices are not");
    expect_refused([](Model& m) { m.meshes[0].parts.push_back({3, 0}); }, "part 1: its 0 indices are not");
    expect_refused([](Model& m) { m.meshes[0].parts[0].index_count = 6; }, "its parts cover 6 indices, of 3");
    expect_refused([](Model& m) { m.meshes[0].vertices[2].position.x = infinity; },
                   "vertex 2: its position is not finite");
    expect_refused([](Model& m) { m.meshes[0].vertices[2].normal.x = not_a_number; },
                   "vertex 2: its normal is not finite");
    expect_refused([](Model& m) { m.meshes[0].vertices[2].uv.y = not_a_number; }, "vertex 2: its UV is not finite");
    expect_refused([](Model& m) { m.meshes[0].vertices[2].point = 3; }, "vertex 2: it refers to point 3, of 3");
    expect_refused([](Model& m) { m.meshes[0].bounds.high.x = 0.5F; }, "its bounds are not those of its vertices");
}

TEST(Validate, Skins) {
    const auto skin = [](Model& m) -> Skin& { return m.meshes[1].skin; };
    const auto influence = [&](Model& m, size_t index) -> Influence& { return skin(m).influences.items[index]; };
    expect_refused([&](Model& m) { skin(m).joints[1].bone = none; },
                   "mesh 1 'sleeve': joint 1: it refers to bone -1, of 3");
    expect_refused([&](Model& m) { skin(m).joints[1].mesh_to_bone[3].x = not_a_number; },
                   "joint 1: its matrix is not finite");
    expect_refused([&](Model& m) { skin(m).influences.items.clear(); }, "its influences have starts but no items");
    expect_refused([&](Model& m) { skin(m).influences.starts.pop_back(); },
                   "its influences have 3 starts for 3 points");
    expect_refused([&](Model& m) { skin(m).influences.starts[0] = 1; }, "do not run from 0 up to 4");
    expect_refused([&](Model& m) { skin(m).influences.starts[1] = 9; }, "do not run from 0 up to 4");
    expect_refused([&](Model& m) { skin(m).influences.starts[3] = 5; }, "do not run from 0 up to 4");
    expect_refused([&](Model& m) { influence(m, 3).joint = 3; }, "point 2: it refers to joint 3, of 3");
    expect_refused([&](Model& m) { influence(m, 2).weight = -0.25F; }, "point 1: its weight is -0.25");
    expect_refused([&](Model& m) { std::swap(influence(m, 1), influence(m, 2)); },
                   "point 1: its weights are not strongest first");
    expect_refused([&](Model& m) { influence(m, 1).weight = 0.5F; }, "point 1: its weights sum to 0.75");
    expect_refused([&](Model& m) { skin(m).dual_quaternion_share = {1}; },
                   "it has 1 dual-quaternion shares for 3 points");
    expect_refused([&](Model& m) { skin(m).dual_quaternion_share = {0, 1, 2}; },
                   "point 2: its dual-quaternion share is 2");
    expect_refused([&](Model& m) { skin(m).worst_weight_sum = infinity; }, "its worst weight sum is not finite");
}

TEST(Validate, Morphs) {
    const auto shapes = [](Model& m) -> std::vector<MorphTarget>& { return m.meshes[1].morph_targets; };
    const auto delta = [](Model& m) -> MorphDelta& { return m.meshes[1].morph_deltas.items[0]; };
    expect_refused([](Model& m) { m.morphs[0].mesh = 2; }, "morph 0 'bulge': it refers to mesh 2, of 2");
    expect_refused([](Model& m) { m.morphs[0].default_weight = not_a_number; }, "its default weight is not finite");
    expect_refused([](Model& m) { m.morphs[0].mesh = 0; }, "morph target 0: its morph belongs to another mesh");
    expect_refused([&](Model& m) { shapes(m)[0].channel = 1; }, "morph target 0: it refers to morph 1, of 1");
    expect_refused([&](Model& m) { shapes(m)[0].full_at = infinity; }, "its full weight is not finite");
    expect_refused([&](Model& m) { shapes(m)[0].full_at = 0; }, "it is full at weight 0");
    expect_refused([&](Model& m) { shapes(m)[0].reach = infinity; }, "its reach is inf");
    expect_refused([&](Model& m) { shapes(m)[0].reach = 0.4F; }, "morph delta 0: it is longer than");
    expect_refused([&](Model& m) { shapes(m).push_back({0, 0.5F}); }, "its morph targets are not sorted");
    expect_refused([](Model& m) { m.meshes[1].morph_deltas.starts.pop_back(); }, "its morph deltas have 3 starts");
    expect_refused([&](Model& m) { delta(m).target = 1; }, "morph delta 0: it refers to morph target 1, of 1");
    expect_refused([&](Model& m) { delta(m).position.x = not_a_number; }, "morph delta 0: its position is not finite");
    expect_refused([&](Model& m) { delta(m).normal.x = not_a_number; }, "morph delta 0: its normal is not finite");
}

TEST(Validate, Placements) {
    expect_refused([](Model& m) { m.placements[1].mesh = 2; }, "placement 1: it refers to mesh 2, of 2");
    expect_refused([](Model& m) { m.placements[1].bone = 3; }, "placement 1: it refers to bone 3, of 3");
    expect_refused([](Model& m) { m.placements[1].mesh_to_bone[0].x = not_a_number; },
                   "placement 1: its matrix is not finite");
    expect_refused([](Model& m) { m.placements[1].materials = {none}; }, "placement 1: it refers to material -1, of 1");
    expect_refused([](Model& m) { m.meshes[1].parts[0].material_slot = 1; },
                   "placement 1: it has no material for slot 1");
    expect_refused([](Model& m) { m.meshes[0] = {}; }, "placement 0: its mesh has no triangles");
}

TEST(Validate, MaterialsAndTextures) {
    expect_refused([](Model& m) { m.materials[0].emissive.g = not_a_number; },
                   "material 0 'paint': its colour is not finite");
    expect_refused([](Model& m) { m.materials[0].shininess = infinity; }, "its shininess is not finite");
    expect_refused([](Model& m) { m.materials[0].opacity = not_a_number; }, "its opacity is not finite");
    expect_refused([](Model& m) { m.materials[0].alpha_cutoff = not_a_number; }, "its alpha cutoff is not finite");
    expect_refused([](Model& m) { m.materials[0].alpha_mode = AlphaMode{3}; }, "its alpha mode has");
    expect_refused([](Model& m) { m.materials[0].maps[2].texture = 1; }, "map 2: it refers to texture 1, of 1");
    expect_refused([](Model& m) { m.materials[0].maps[0].wrap_v = Wrap{3}; }, "map 0: its wrap has");
    expect_refused([](Model& m) { m.materials[0].maps[0].uv_transform[2].x = infinity; },
                   "map 0: its UV transform is not finite");
    expect_refused([](Model& m) { m.textures[0].levels.clear(); }, "map 0: its texture has no pixels");
    expect_refused([](Model& m) { m.textures[0].bone = 3; }, "texture 0 'paint.png': it refers to bone 3, of 3");
    expect_refused([](Model& m) { m.textures[0].levels[0] = {}; }, "level 0: its size is 0x0");
    expect_refused([](Model& m) { m.textures[0].levels[0].height = 3; }, "level 0: it has 16 bytes for 2x3 pixels");
    expect_refused([](Model& m) { m.textures[0].levels.push_back(Image::of_size(2, 1)); },
                   "level 1: it is not half the size");
}

TEST(Validate, Clips) {
    const auto track = [](Model& m, size_t index) -> Track& { return m.clips[0].tracks[index]; };
    expect_refused([](Model& m) { m.clips[0].duration_seconds = -1; }, "clip 0 'Bend': its duration is -1");
    expect_refused([](Model& m) { m.clips[0].frame_rate = 0; }, "its frame rate is 0");
    expect_refused([](Model& m) { m.clips[0].first_frame = infinity; }, "its first frame is not finite");
    expect_refused([&](Model& m) { std::swap(track(m, 0), track(m, 1)); }, "its tracks are not sorted");
    expect_refused([&](Model& m) { track(m, 0).target = 1; }, "track 0: it refers to morph 1, of 1");
    expect_refused([&](Model& m) { track(m, 1).target = 3; }, "track 1: it refers to bone 3, of 3");
    expect_refused([&](Model& m) { track(m, 1).channel = Channel{7}; }, "track 1: its channel has");
    expect_refused([&](Model& m) { track(m, 1) = {1}; }, "track 1: it has no samples");
    expect_refused([&](Model& m) { track(m, 1).values.pop_back(); }, "track 1: it has 1 values for 2 times");
    expect_refused([&](Model& m) { track(m, 1).times_seconds[1] = infinity; }, "sample 1: its time is not finite");
    expect_refused([&](Model& m) { track(m, 1).times_seconds[1] = 0; }, "sample 1: its time is not later");
    expect_refused([&](Model& m) { track(m, 1).values[1].w = not_a_number; }, "sample 1: its value is not finite");
    expect_refused([&](Model& m) { track(m, 1).key_times_seconds[1] = not_a_number; }, "key 1: its time is not finite");
}

TEST(Validate, ImportMendsNumbersWhoseSumsOrSquaresOverflow) {
    constexpr float huge = 3e38F;
    const DraftCluster heavy{{0}, {0}, {huge}};
    const DraftMesh mesh{.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                         .face_sizes = {3},
                         .corner_points = {0, 1, 2},
                         .clusters = {heavy, heavy},
                         .shapes = {{{}, {1}, {{huge, 0, 0}}}}};
    const Model model =
        finish({.bones = {{"root"}}, .meshes = {mesh}, .placements = {{}}, .morphs = {{"far"}}}, "/huge.fbx", {}, {});
    EXPECT_EQ(complaint_about(model), "");
    EXPECT_EQ(model.meshes.at(0).skin.influences.items.at(0).weight, 0.5F);
    EXPECT_GE(model.meshes[0].morph_targets.at(0).reach, huge);
}

} // namespace
} // namespace rigscope
