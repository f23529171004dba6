#include "import/assimp/pmx.h"
#include "import/md2/reader.h"
#include "import/read_error.h"
#include "os/path.h"
#include "pose/deform.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"
#include "targets.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr float quarter_turn_radians = std::numbers::pi_v<float> / 2;

/// The values' bytes, one after another.
template <typename... Values>
std::string packed_bytes(const Values&... values) {
    std::string bytes;
    const auto add = [&]<typename T>(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>)
            bytes += value;
        else
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    (add(values), ...);
    return bytes;
}

std::string zero_padded(std::string text, size_t size) {
    text.resize(size);
    return text;
}

std::string all_messages(const Model& model) {
    std::string text;
    for (const Warning& warning : model.warnings)
        text += std::format("{}: {}\n", warning.code, warning.message);
    return text;
}

/// A triangle whose tip is at x = 0, 1, 2... in these frames.
std::string md2_file(const std::vector<std::string>& frames, const std::string& skin = "") {
    std::string file =
        packed_bytes("IDP2", 8, 8, 8, 52, skin.empty() ? 0 : 1, 3, 1, 1, 0, static_cast<int>(frames.size()), 68, 132,
                     136, 148, 0, 0, zero_padded(skin, 64), std::array<int16_t, 8>{2, 6, 0, 2, 1});
    for (int frame = 0; frame < std::ssize(frames); ++frame)
        file += packed_bytes(glm::vec3(1, 1, 0.5), glm::vec3(0, 7, 0), zero_padded(frames[frame], 16), 0, 1,
                             frame | 6 << 16);
    return file;
}

TEST(Md2, FramesAreClipsByTheirNames) {
    const Model model = imported("a.md2", md2_file({"run001", "run002", "run003", "pain101", "pain102", "pain201"}));
    EXPECT_EQ(all_messages(model), "");
    EXPECT_EQ(model.source.up, UpAxis::PlusZ);
    EXPECT_EQ(model.meshes[0].vertices[0].uv, glm::vec2(0.25, 0.25));
    EXPECT_TRUE(near(model.meshes[0].vertices[0].normal, {0, -1, 0}));
    ASSERT_EQ(model.clips.size(), 3);
    EXPECT_EQ(model.clips[0].name, "run");
    EXPECT_EQ(model.clips[1].name, "pain1");
    EXPECT_NEAR(model.clips[0].duration_seconds, 0.2, 1e-9);
    EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 0, 0.15)).high, {1.5, 7, 3}));
    EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 1, 0.05)).high, {3.5, 7, 3}));
    EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 2, 0)).high, {5, 7, 3}));
}

TEST(Md2, OnlyANamedSkinCanBeMissing) {
    EXPECT_THAT(warning_codes(imported("a.md2", md2_file({"a"}, "skin.pcx"))), ElementsAre("texture-missing"));
    EXPECT_EQ(all_messages(imported("a.md2", md2_file({"a1", "a2"}) + "    ", {.importer = Importer::Assimp})),
              "not-read: only the first of its 2 frames is read\n");
}

TEST(Md2, RefusesWhatIsCutShortOrOfAnotherVersion) {
    const std::string file = md2_file({"a1", "a2"});
    for (size_t size = 0; size < file.size(); ++size)
        EXPECT_THROW(md2::read(file.substr(0, size)), CutShort) << size;
    EXPECT_THAT(import_error("a.md2", std::string(file).replace(4, 1, "\x09")), HasSubstr("version 9 of MD2"));
}

/// A triangle on a root bone at y = 2, with a morph of its tip and a group that holds half of that.
std::string pmx_file(int16_t bone_flags = 0) {
    const auto text = [](const std::string& words) { return packed_bytes(static_cast<int>(words.size()), words); };
    const auto vertex = [](const glm::vec3& at) {
        return packed_bytes(at, glm::vec3(0, 0, -1), glm::vec2(0), '\0', '\0', 1.0F);
    };
    return packed_bytes(
        "PMX ", 2.0F, std::array<char, 9>{8, 1, 0, 1, 1, 1, 1, 1, 1}, text("doll"), 0, text(std::string(400, ' ')), 0,
        3, vertex({0, 0, 0}), vertex({1, 0, 0}), vertex({0, 3, 0}), 3, '\0', '\2', '\1', 0, 1, text("cloth"), 0,
        std::array<float, 11>{1, 1, 1, 1}, zero_padded("", 21), "\xFF\xFF", '\0', '\1', '\0', 0, 3, 1, text("root"), 0,
        glm::vec3(0, 2, 0), '\xFF', 0, bone_flags, glm::vec3(0), zero_padded("", bone_flags != 0 ? 5 : 0), 2,
        text("lean"), 0, '\1', '\1', 1, '\2', glm::vec3(0, 0, 4), text("half"), 0, '\1', '\0', 1, '\0', 0.5F, 0, 0, 0);
}

TEST(Pmx, HasItsMorphsAndItsRootInPlace) {
    const Model model = imported("a.pmx", pmx_file());
    EXPECT_EQ(all_messages(model), "");
    EXPECT_TRUE(near(model.rest_bounds.high, {1, 3, 0}));
    EXPECT_TRUE(near(world_point(rest_pose(model), bones_matching(model.bones, "root").at(0)), {0, 2, 0}));
    ASSERT_EQ(model.morphs.size(), 2);
    for (const int morph : {0, 1}) {
        Pose pose = rest_pose(model);
        pose.local.morph_weights[morph] = 1;
        EXPECT_TRUE(near(posed_bounds(model, pose).low, {0, 0, morph == 0 ? -4 : -2}));
    }
    EXPECT_THAT(all_messages(imported("a.pmx", pmx_file(0x100))), HasSubstr("not-read: not read: IK and bones"));
}

TEST(Pmx, RefusesWhatIsCutShort) {
    const std::string file = pmx_file();
    Draft draft;
    for (size_t size = 0; size < file.size() - 4; ++size) // the last count is that of the joints between bodies
        EXPECT_THROW(assimp::complete_pmx(file.substr(0, size), draft), CutShort) << size;
}

RC_GTEST_PROP(OtherFormats, DamagedFilesAreReadOrRefused, ()) {
    for (auto [parser, bytes] : {std::pair("md2", md2_file({"a1", "a2"}, "a")), {"pmx", pmx_file()}}) {
        bytes[any_index(bytes.size())] = static_cast<char>(any_index(256));
        EXPECT_NO_THROW(fuzz::run_target(parser, bytes));
    }
}

TEST(MilkShape, AKeyMovesAJointAlongItsOwnAxes) {
    const auto vertex = [](const glm::vec3& at) { return packed_bytes('\0', at, '\0', '\1'); };
    const std::string file =
        packed_bytes("MS3D000000", 4, int16_t{3}, vertex({0, 0, 0}), vertex({1, 0, 0}), vertex({0, 1, 0}),
                     std::array<int16_t, 5>{1, 0, 0, 1, 2}, std::array<float, 15>{0, 0, 1, 0, 0, 1, 0, 0, 1}, '\1',
                     '\0', int16_t{1}, '\0', zero_padded("sail", 32), int16_t{1}, int16_t{0}, '\xFF', int16_t{0}, 10.0F,
                     0.0F, 10, int16_t{1}, '\0', zero_padded("mast", 64), glm::vec3(0, 0, quarter_turn_radians),
                     glm::vec3(0, 0, 2), int16_t{0}, int16_t{2}, glm::vec4(0), glm::vec4(1, 5, 0, 0));
    // Later versions add further bones and weights, which most vertices leave empty.
    const std::string no_weights = zero_padded("\xFF\xFF\xFF", 10);
    for (const std::string& tail :
         {std::string(), packed_bytes(1, 0, 0, 0, 0, 2, no_weights, no_weights, no_weights)}) {
        const Model model = imported("a.ms3d", file + tail);
        EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 0, 1)).low, {0, 5, 0})) << tail.size();
    }
}

/// A triangle with a corner at x = 1, and a key every 30 frames for each clockwise angle and axis.
Model turning_3ds(const std::vector<glm::vec4>& turns) {
    const auto chunk = [](uint16_t id, const std::string& content) {
        return packed_bytes(id, static_cast<int>(6 + content.size()), content);
    };
    std::string keys = packed_bytes(zero_padded("", 10), static_cast<int>(turns.size()));
    for (int i = 0; i < std::ssize(turns); ++i)
        keys += packed_bytes(30 * i, int16_t{0}, turns[i]);
    const std::string name = zero_padded("sail", 5);
    const std::string mesh = chunk(0x4110, packed_bytes(int16_t{3}, glm::mat3(1))) +
                             chunk(0x4120, packed_bytes(std::array<int16_t, 5>{1, 0, 1, 2}));
    return imported("a.3ds",
                    chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, name + chunk(0x4100, mesh))) +
                                      chunk(0xB000, chunk(0xB002, chunk(0xB010, packed_bytes(name, 0, int16_t{-1})) +
                                                                      chunk(0xB021, keys)))));
}

TEST(Studio3ds, EachKeyTurnsInTheParentsSpace) {
    const Model twice = turning_3ds({{0, 0, 0, 1}, {-quarter_turn_radians, 0, 0, 1}, {-quarter_turn_radians, 1, 0, 0}});
    EXPECT_TRUE(near(world_point(pose_at(twice, 0, 1), 0, {1, 0, 0}), {0, 1, 0}));
    EXPECT_TRUE(near(world_point(pose_at(twice, 0, 2), 0, {1, 0, 0}), {0, 0, 1}));
    const Model far = turning_3ds({{0, 0, 0, 1}, {-3 * quarter_turn_radians, 0, 0, 1}});
    EXPECT_TRUE(near(world_point(pose_at(far, 0, 1.0 / 3), 0, {1, 0, 0}), {0, 1, 0}));
    EXPECT_THAT(all_messages(far), HasSubstr("not-read: keys are joined by straight lines"));
}

TEST(HalfLife, BonesHaveTheirParentsAndClipsTheirLength) {
    const auto bone = [](const char* name, int parent, float z) {
        return packed_bytes(zero_padded(name, 32), parent, zero_padded("", 28), glm::vec3(0, 0, z),
                            zero_padded("", 36));
    };
    // The header, then bones at 244, their keys at 468, a sequence at 492, its group at 668, and a texture at 772.
    const std::string file = packed_bytes(
        zero_padded(packed_bytes("IDST", 10), 140), 2, 244, 0, 0, 0, 0, 1, 492, 1, 668, 1, 772, 852, 1, 1, 852,
        zero_padded("", 40), bone("root", -1, 5), bone("tip", 0, 2), zero_padded("", 24),
        zero_padded(packed_bytes(zero_padded("idle", 32), 20.0F, zero_padded("", 20), 11), 120), 1, 468,
        zero_padded("", 48), zero_padded("default", 104), zero_padded("skin.bmp", 68), 1, 1, 856, zero_padded("", 800));
    const Model model = imported("a.mdl", file);
    EXPECT_THAT(bone_names(model), ElementsAre("<MDL_bones>", "root", "tip"));
    EXPECT_TRUE(near(world_point(rest_pose(model), 2), {0, 0, 7}));
    EXPECT_NEAR(model.clips.at(0).duration_seconds, 0.5, 1e-9);
    EXPECT_THAT(import_error("a.mdl", std::string(file).replace(4, 1, "0")), HasSubstr("version 48 of Valve's MDL"));
}

TEST(OpenGex, HasItsUpAxisAndUnit) {
    const std::string scene = R"(GeometryNode $node { Name {string {"sail"}} ObjectRef {ref {$mesh}} }
        GeometryObject $mesh { Mesh (primitive = "triangles") {
            VertexArray (attrib = "position") { float[3] {{0,0,0}, {1,0,0}, {0,0,1}} }
            IndexArray { unsigned_int32[3] {{0,1,2}} } } }
    )";
    EXPECT_EQ(imported("a.ogex", scene).source.up, UpAxis::PlusZ);
    const Model stated = imported("a.ogex", R"(Metric (key = "distance") {float {0.01}}
        Metric (key = "up") {string {"y"}}
    )" + scene);
    EXPECT_EQ(stated.source.up, UpAxis::PlusY);
    EXPECT_EQ(stated.source.meters_per_unit, 0.01);
}

TEST(Obj, EverySpellingReadsAlike) {
    const std::string clean = "v 0 0 1\nv 1.5 0 0\nv 0 2 0\nf 1 2 3\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : clean)
        wide += {letter, '\0'};
    for (const std::string& text :
         {"\xEF\xBB\xBF" + clean, wide, replaced(clean, "\n", "\r"), replaced(clean, "\n", "\r\n\r\n  "),
          replaced(clean, " ", "\t"), replaced(clean, "\n", " # note\n"), replaced(clean, "v", "V"),
          replaced(clean, "f 1", "f \\\r\n1")}) {
        const Model model = imported("a.obj", text);
        EXPECT_TRUE(near(model.rest_bounds.high, {1.5, 2, 1})) << text;
        EXPECT_EQ(all_messages(model), "") << text;
    }
}

TEST(Obj, EachNewObjectAndEachChangeOfGroupIsABone) {
    const Model model = imported("a.obj", "v 0 0 1\nv 1 0 0\nv 0 2 0\no hull of it\ng hull\nf 1 2 3\no gun\ng hull\n"
                                          "f 1 2 3\ng left wheel\nf 1 2 3\no hull\n");
    EXPECT_THAT(bone_names(model), ElementsAre("hull", "hull", "gun", "left wheel"));
    std::vector<std::pair<int, std::string>> meshes;
    meshes.reserve(model.placements.size());
    for (const Placement& placement : model.placements)
        meshes.emplace_back(placement.bone, model.meshes[placement.mesh].name);
    EXPECT_THAT(meshes, ElementsAre(std::pair(1, "hull"), std::pair(2, "gun"), std::pair(3, "left wheel")));
}

TEST(Obj, ReadsItsMaterialsOrSaysThatTheyAreMissing) {
    const TempFolder folder;
    const std::filesystem::path path =
        folder.write("a.obj", "mtllib red.mtl\nusemtl red\nv 0 0 1\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
    EXPECT_EQ(all_messages(import_model(path).value()),
              "not-read: its materials are missing: 'red.mtl' was not found\n");
    const std::filesystem::path library = folder.write("red.mtl", "\xEF\xBB\xBFnewmtl red\nKd 1 0 0\n");
    const Model model = import_model(path).value();
    EXPECT_TRUE(near(model.materials.at(model.placements[0].materials[0]).diffuse, {1, 0, 0}));
    EXPECT_THAT(model.source.other_files, ElementsAre(os::path_to_utf8(library)));
}

TEST(OtherFormats, AreToldByTheirSignatureAndWarnOfPoints) {
    const Model model =
        imported("a.obj", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                          "property float z\nend_header\n0 0 0\n1 0 0\n");
    EXPECT_EQ(model.source.format, "PLY");
    EXPECT_EQ(all_messages(model), "not-read: 2 points without faces are not drawn\n");
    EXPECT_EQ(triangle_count(imported("a.raw", "one\n0 0 0 1 0 0 0 1 0\ntwo\n0 0 1 1 0 1 0 1 1\n")), 2);
}

TEST(OtherFormats, ARefusalNamesTheRealCause) {
    struct Case {
        const char* name;
        std::string bytes;
        const char* cause;
    };
    for (const Case& file :
         {Case{"a.wrl", "#VRML V2.0 utf8\n# from Blender\n", "it is VRML, which Rigscope does not read"},
          Case{"a.fbx", "version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"},
          Case{"a.blend", "\x28\xB5\x2F\xFD and so on", "a compressed file of Blender 3.0 or later"},
          Case{"a.blend", "BLENDER-v304 and so on", "from Blender 2.80 or later"},
          Case{"a.txt", "Dear diary,\nv is for victory\nf 7 8 9\n", "not a model in any format"}}) {
        EXPECT_THAT(import_error(file.name, file.bytes),
                    testing::AllOf(HasSubstr(file.cause), Not(HasSubstr("damaged"))));
    }
    EXPECT_THAT(import_error("a.fbx", "Kaydara FBX Binary   \x1A \x84\x1C  "),
                HasSubstr("zero bytes have become blanks"));
}

} // namespace
} // namespace rigscope
