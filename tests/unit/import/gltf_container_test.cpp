#include "scene/scene.h"
#include "support/gltf_file.h"
#include "support/matchers.h"
#include "support/near.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace rigscope {
namespace {

TEST(GltfContainer, EveryTruncationIsCutShort) {
    const GltfFile file;
    for (const std::string& whole : {file.glb(), file.json.dump()}) {
        for (size_t size = 1; size < whole.size(); ++size)
            ASSERT_THAT(import_error("a.glb", whole.substr(0, size)), HasSubstr("cut short")) << size;
    }
}

TEST(GltfContainer, AnErrorNamesItsPlace) {
    const auto error_with = [](const std::string& pointer, std::string_view value) {
        GltfFile file;
        file.set(pointer, value);
        return file.error();
    };
    EXPECT_THAT(error_with("/accessors/0/count", "4"), HasSubstr("accessors[0]: it ends at byte 48"));
    EXPECT_THAT(error_with("/accessors/0/count", "4000000000"), HasSubstr("the limit is"));
    EXPECT_THAT(error_with("/bufferViews/0/byteOffset", "-4"), HasSubstr("bufferViews[0].byteOffset"));
    EXPECT_THAT(error_with("/nodes/0/mesh", "3"), HasSubstr("nodes[0].mesh: there is no meshes[3]"));
    EXPECT_THAT(error_with("/extensionsRequired", R"(["KHR_meshopt_compression"])"),
                HasSubstr("requires the extension KHR_meshopt_compression"));
    EXPECT_THAT(error_with("/extras", std::string(300, '[') + std::string(300, ']')), HasSubstr("nested"));
}

TEST(GltfContainer, ABufferIsFoundAsItIsSpeltAndCountsAsAnInput) {
    GltfFile file;
    file.json["buffers"][0]["uri"] = "Data\\My%20Mesh.BIN";
    const TempFolder folder;
    const std::filesystem::path path = folder.write("a.gltf", file.json.dump());
    EXPECT_THAT(import_model(path).error().message, HasSubstr("buffers[0]: its file"));
    folder.write("data/my mesh.bin", file.buffer.substr(4));
    EXPECT_THAT(import_model(path).error().message, HasSubstr("cut short"));

    const std::filesystem::path buffer = folder.write("data/my mesh.bin", file.buffer);
    uint64_t more = 0;
    Scene scene;
    add_instance(scene,
                 instance_of(import_model(path, {}, {.on_more_input = [&](uint64_t size) { more += size; }}).value()));
    EXPECT_EQ(more, file.buffer.size());
    const auto is_the_buffer = [&](const std::filesystem::path& input) {
        return std::filesystem::exists(input) && std::filesystem::equivalent(input, buffer);
    };
    EXPECT_THAT(files_behind(scene), Contains(testing::Truly(is_the_buffer)));
}

TEST(GltfContainer, ADataUriHoldsABufferWhateverTheFileIsCalled) {
    const Model model = imported("pennant.json", "\xEF\xBB\xBF" + data_file("pennant.gltf"));
    EXPECT_EQ(model.rest_bounds.high, glm::vec3(1, 2, 0));
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(GltfContainer, MeshoptViewsAreInflated) {
    GltfFile file;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), file.buffer.data(), 3, 12));
    nlohmann::json packing = file.json["bufferViews"][file.add_view(std::string(packed.begin(), packed.end()))];
    packing.update({{"count", 3}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}});
    file.set("/buffers/1", R"({"byteLength": 36})");
    file.json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", packing}}}};
    EXPECT_EQ(file.model().rest_bounds.high, glm::vec3(1, 2, 0));
    file.set("/bufferViews/0/extensions/EXT_meshopt_compression/filter", R"("QUATERNION")");
    EXPECT_THAT(file.error(), HasSubstr("no filter 'QUATERNION' for a stride of 12"));
}

TEST(GltfContainer, DracoPrimitivesAreDecoded) {
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {3, 0, 0}, {0, 4, 5}}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    GltfFile file;
    file.json["accessors"][0].erase("bufferView");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.add_view({packed.data(), packed.size()})}, {"attributes", {{"POSITION", 0}}}};
    EXPECT_TRUE(near(file.model().rest_bounds.high, {3, 4, 5}));
    file.json["bufferViews"][1]["byteLength"] = packed.size() / 2;
    EXPECT_THAT(file.error(), HasSubstr("KHR_draco_mesh_compression: its data is damaged"));
}

TEST(GltfContainer, AssimpReadsItOnRequest) {
    GltfFile file;
    file.set("/scene", "0");
    file.animate(R"({"node": 0, "path": "translation"})", file.add("VEC3", {0, 0, 0, 4, 0, 0}), "STEP");
    const Model model = imported("a.glb", file.glb(), {.importer = Importer::Assimp});
    EXPECT_EQ(model.source.reader, "assimp");
    EXPECT_EQ(world_point(pose_at(model, 0, 0.9), 0).x, 0);
    EXPECT_EQ(world_point(pose_at(model, 0, 1), 0).x, 4);
}

} // namespace
} // namespace rigscope
