#include "import/fbx/reader.h"
#include "import/read_error.h"
#include "support/arbitrary.h"
#include "support/fbx_binary.h"
#include "support/models.h"
#include "support/near.h"
#include "support/system.h"

#include <algorithm>
#include <cmath>
#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// One scene in every version and encoding.
std::vector<std::string> fbx_twins() {
    const std::string six = data_file("turret-6100.fbx");
    const std::string seven = data_file("turret-7400.fbx");
    return {six,
            seven,
            binary_fbx(six, {6100}),
            binary_fbx(six, {6000, std::endian::big}),
            binary_fbx(seven, {7400}),
            binary_fbx(seven, {7100, std::endian::big, true}),
            binary_fbx(seven, {7700, std::endian::little, true})};
}

void expect_the_turret(const Model& model) {
    EXPECT_THAT(bone_names(model), ElementsAre("base", "gun \"A\""));
    EXPECT_THAT(warning_codes(model), ElementsAre());
    EXPECT_EQ(model.source.up, UpAxis::PlusZ);
    EXPECT_EQ(model.source.meters_per_unit, 1);
    EXPECT_EQ(triangle_count(model), 4);
    EXPECT_TRUE(near(model.materials.at(0).diffuse, {1, 0, 0}));
    const Clip& clip = model.clips.at(0);
    EXPECT_EQ(std::tie(clip.name, clip.duration_seconds, clip.frame_rate, clip.first_frame),
              std::tuple("Spin", 2, 24, 24));
    const float eased = glm::radians(56.25F); // 360 (3t² - 2t³) at a quarter
    EXPECT_TRUE(
        near(world_point(pose_at(model, 0, 0.25), 1), {10 + 2 * std::sin(eased), 2 - 2 * std::cos(eased), 0}, 2e-4F));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0.5), 1), {10, 4, 0}, 2e-4F));
    EXPECT_TRUE(near(pose_at(model, 0, 0.5).world.pivots[1], {10, 2, 0}));
}

TEST(FbxContainer, EveryVersionAndEncodingGivesOneScene) {
    for (const std::string& twin : fbx_twins())
        expect_the_turret(imported("turret.fbx", twin));
}

TEST(FbxContainer, TextAsEditorsSaveIt) {
    for (const char* name : {"turret-6100.fbx", "turret-7400.fbx"}) {
        const std::string text = data_file(name);
        for (const std::string& variant : {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
                                           replaced(text, "\t", "  "), "\xEF\xBB\xBF" + text})
            expect_the_turret(imported("TURRET.FBX", variant));
    }
}

TEST(FbxContainer, EveryTruncationIsRefusedWithItsPlace) {
    for (const std::string& twin : fbx_twins()) {
        const bool text = twin.starts_with(';');
        for (size_t size = 0; size < twin.size(); ++size) {
            const std::string cut = twin.substr(0, size);
            // Text that ends after its connections, outside any block, is a whole file with less in it.
            const size_t connections = cut.find("Connections: {");
            if (text && connections != std::string::npos &&
                std::ranges::count(cut, '{') == std::ranges::count(cut, '}'))
                continue;
            EXPECT_THAT([&] { fbx::read(cut); }, testing::ThrowsMessage<ReadError>(
                                                     testing::AnyOf(testing::ContainsRegex("line " + any_digit),
                                                                    testing::ContainsRegex("offset " + any_digit))))
                << size;
        }
    }
}

RC_GTEST_PROP(FbxContainer, ADamagedFileIsReadOrRefused, ()) {
    static const std::vector<std::string> twins = fbx_twins();
    std::string bytes = twins[any_index(twins.size())];
    for (int change = 0; change < 3; ++change)
        bytes[any_index(bytes.size())] = static_cast<char>(any_index(256));
    try {
        const Draft draft = fbx::read(bytes);
        for (const Placement& placement : draft.placements)
            RC_ASSERT(placement.bone < std::ssize(draft.bones) && placement.mesh < std::ssize(draft.meshes));
    } catch (const ReadError& error) {
        RC_ASSERT(!std::string_view(error.what()).empty());
    }
}

TEST(FbxContainer, ACountIsCheckedBeforeAnythingIsAllocated) {
    std::string bytes = binary_fbx(data_file("turret-7400.fbx"), {7400, std::endian::little, true});
    bytes.replace(bytes.find("Vertices") + 9, 4, "\xFF\xFF\xFF\x7F");
    EXPECT_THAT([&] { fbx::read(bytes); }, testing::ThrowsMessage<ReadError>(HasSubstr("claims 2147483647 numbers")));
}

TEST(FbxContainer, Version5SaysHowToConvert) {
    EXPECT_THAT(import_error("old.fbx", binary_fbx(data_file("turret-6100.fbx"), {5000})),
                testing::AllOf(HasSubstr("old.fbx: this is FBX version 5000"), HasSubstr("FBX Converter")));
}

TEST(FbxContainer, AWrongKeyCountNamesItsLine) {
    EXPECT_THAT(import_error("a.fbx", replaced(data_file("turret-6100.fbx"), "KeyCount: 2", "KeyCount: 3")),
                HasSubstr("line 47: a curve claims 3 keys and holds 2"));
}

TEST(FbxContainer, AssimpStandsInWithAWarning) {
    const Model model = imported("a.fbx", replaced(data_file("turret-7400.fbx"), "Vertices: *18", "Vertices: *21"));
    EXPECT_EQ(model.source.reader, "assimp");
    EXPECT_THAT(warning_codes(model), testing::Contains("assimp-fallback"));
}

TEST(FbxContainer, AssimpsHelpersAreFoldedIntoThePivot) {
    const Model model = imported("a.fbx", data_file("turret-7400.fbx"), {.importer = Importer::Assimp});
    EXPECT_EQ(model.source.reader, "assimp");
    ASSERT_EQ(model.bones.size(), 2);
    EXPECT_TRUE(near(rest_pose(model).world.pivots[1], {10, 2, 0}));
}

} // namespace
} // namespace rigscope
