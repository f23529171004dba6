#include "import/x/container.h"
#include "support/arbitrary.h"
#include "support/models.h"
#include "support/near.h"

#include <algorithm>
#include <gmock/gmock.h>
#include <zlib.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
std::string bytes_of(T number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string token(uint16_t kind, const std::string& text = "") {
    return bytes_of(kind) + (text.empty() ? "" : bytes_of(static_cast<uint32_t>(text.size())) + text);
}

template <typename Float>
std::string binary_tokens(const blocks::Block& parent) {
    std::string out;
    for (const blocks::Block& block : parent.children) {
        const std::string name = block.name.empty() ? "" : token(1, block.name);
        out += block.is_reference() ? token(10) + name : token(1, block.type) + name + token(10);
        for (const auto& text : block.texts)
            out += token(2, text.second) + token(20);
        out += token(7) + bytes_of(static_cast<uint32_t>(block.numbers.size()));
        for (const double number : block.numbers)
            out += bytes_of(static_cast<Float>(number));
        out += binary_tokens<Float>(block) + token(11);
    }
    return out;
}

/// In small pieces, each of which may refer to those before it.
std::string mszip(std::string body) {
    constexpr size_t piece = 200;
    std::string out = bytes_of(static_cast<uint32_t>(body.size() + x::header_size));
    auto* const plain = reinterpret_cast<Bytef*>(body.data());
    for (size_t at = 0; at < body.size(); at += piece) {
        std::array<Bytef, 2 * piece> packed{};
        z_stream stream{plain + at, static_cast<uInt>(std::min(piece, body.size() - at)), 0, packed.data(),
                        packed.size()};
        deflateInit2(&stream, 9, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
        deflateSetDictionary(&stream, plain, static_cast<uInt>(at));
        const auto size = static_cast<uint16_t>(stream.avail_in);
        deflate(&stream, Z_FINISH);
        out += bytes_of(size) + bytes_of(static_cast<uint16_t>(stream.total_out + 2)) + "CK";
        out.append(packed.data(), packed.data() + stream.total_out);
        deflateEnd(&stream);
    }
    return out;
}

std::vector<std::string> x_twins(const std::string& text) {
    const blocks::Block tree = x::parse(text);
    return {text,
            "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"),
            "xof 0303tzip0032" + mszip(text.substr(16)),
            "xof 0303bin 0032" + binary_tokens<float>(tree),
            "xof 0302bin 0064" + binary_tokens<double>(tree),
            "xof 0303bzip0032" + mszip(binary_tokens<float>(tree))};
}

TEST(X, EveryEncodingIsRepaired) {
    for (const std::string& twin : x_twins(data_file("door.x"))) {
        const Model model = imported("door.x", twin);
        EXPECT_THAT(bone_names(model), ElementsAre("post", "hinge", "leaf"));
        EXPECT_TRUE(near(world_point(rest_pose(model), 0, {1, 0, 0}), {1, 0, -5}));
        EXPECT_TRUE(near(world_point(rest_pose(model), 2, {1, 0, 0}), {2, 0, -5}));
        EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 0, 0.5)).high, {3, 1, -5}));
        EXPECT_EQ(model.materials.at(model.placements.at(0).materials.at(0)).name, "blue");
    }
}

TEST(X, NamesInOldEncodingsOrWithBlanks) {
    for (const auto& [stored, meant] :
         {std::pair("\x83\x7B\x81\x5B\x83\x93", "ボーン"), {"T\xFCr", "Tür"}, {"2nd hinge", "2nd hinge"}}) {
        const std::string text = replaced(data_file("door.x"), "hinge", stored);
        const std::string binary =
            replaced(x_twins(data_file("door.x"))[3], bytes_of(5U) + "hinge", token(0, stored).substr(2));
        for (const std::string& twin : {text, binary}) {
            const Model model = imported("door.x", twin);
            EXPECT_EQ(model.bones.at(1).name, meant);
            EXPECT_TRUE(near(posed_bounds(model, pose_at(model, 0, 1)).high, {5, 1, -5}));
        }
    }
}

TEST(X, TheTickRateIsStatedInferredOrChosen) {
    const std::string frames = data_file("door.x");
    const auto duration = [](const Model& model) { return model.clips.at(0).duration_seconds; };
    EXPECT_EQ(duration(imported("a.x", frames)), 1);
    EXPECT_THAT(warning_codes(imported("a.x", frames)), ElementsAre("tick-rate-inferred"));
    EXPECT_EQ(duration(imported("a.x", replaced(frames, "30;3", "2400;3"))), 0.5);
    EXPECT_EQ(duration(imported("a.x", frames + "AnimTicksPerSecond { 10; }")), 3);
    EXPECT_EQ(duration(imported("a.x", frames + "AnimTicksPerSecond { 10; }", {.ticks_per_second = 15})), 2);
}

constexpr const char* x_triangle = "xof 0303txt 0032 Mesh tile { 3; 0;0;0; 1;0;0; 0;1;0; 1; 3;0,1,2;";

TEST(X, AGlobalMeshGetsABoneOrGoesWhereItIsNamed) {
    EXPECT_THAT(bone_names(imported("a.x", std::string(x_triangle) + "} Frame other { }")),
                ElementsAre("tile", "other"));
    const Model placed = imported("a.x", std::string(x_triangle) + "} Frame a { { tile } } Frame b { { tile } }");
    EXPECT_THAT(bone_names(placed), ElementsAre("a", "b"));
    EXPECT_EQ(triangle_count(placed), 2);
}

TEST(X, UvsAndTexturesOfShaderPipelines) {
    const Model model = imported("a.x", std::string(x_triangle) + R"(
        DeclData { 1; 1;0;5;0;; 6; 1056964608,0, 1056964608,0, 1056964608,0; }
        MeshMaterialList { 1; 1; 0; Material { 1;1;1;1; 0; 0;0;0; 0;0;0;
            EffectInstance { "a.fx"; EffectParamString { "diffuseTexture"; "art\\paint.tga"; } } } } })");
    EXPECT_EQ(model.meshes.at(0).vertices.at(0).uv, glm::vec2(0.5F, 1));
    EXPECT_EQ(model.textures.at(0).name, R"(art\paint.tga)");
}

TEST(X, DamageIsReportedAtItsLineInTheUsersFile) {
    EXPECT_THAT(import_error("a.x", replaced(data_file("door.x"), "3;0,2,1", "3;0,2,7")),
                HasSubstr("line 11: Mesh leaf is damaged"));
}

TEST(X, EveryTruncationOfACompressedFileIsRefused) {
    const std::string bytes = x_twins(data_file("door.x")).back();
    for (size_t size = 0; size < bytes.size(); ++size)
        EXPECT_THROW(x::parse(bytes.substr(0, size)), CutShort) << size;
}

RC_GTEST_PROP(X, ADamagedFileIsReadOrRefused, ()) {
    static const std::vector<std::string> twins = x_twins(data_file("door.x"));
    std::string bytes = twins[any_index(twins.size())];
    bytes[x::header_size + any_index(bytes.size() - x::header_size)] = static_cast<char>(any_index(128));
    const Result<Model> model = try_import("a.x", bytes);
    RC_ASSERT((model ? !model->bones.empty() : model.error().message.contains("a.x: ")));
}

TEST(X, PackedVerticesGiveNormalsColoursAndEveryUvSet) {
    const auto triangle_with = [](const std::string& parts) {
        return imported(
            "a.x", std::format("xof 0303txt 0032\nMesh m {{ 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; {} }}", parts));
    };
    const auto second_uv = [](const Model& model) { return model.meshes[0].uv_sets.at(1).uvs[0]; };
    const std::string one = "1065353216,";
    const auto thrice = [](const std::string& vertex) { return vertex + vertex + vertex; };
    // A normal, a colour, one set of three floats and one of two.
    const Model flagged = triangle_with(std::format("FVFData {{ {}; 27; {} }}", 0x10252,
                                                    thrice(std::format("{0}0,0, 4278255360, {0}0,0, 0,{0}", one))));
    const Vertex& vertex = flagged.meshes[0].vertices[0];
    EXPECT_TRUE(near(vertex.normal, {1, 0, 0}));
    EXPECT_EQ(vertex.color, glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(vertex.uv, glm::vec2(1, 1));
    EXPECT_EQ(second_uv(flagged), glm::vec2(0, 0));

    const std::string first = "MeshTextureCoords { 3; 0;0;, 0;0;, 0;0;; }";
    for (const std::string& second :
         {std::format("FVFData {{ 258; 6; {} }}", thrice(one + one)),
          std::format("DeclData {{ 1; 1;0;5;1;; 6; {} }}", thrice(one + one)), replaced(first, "0;0;", "1;1;")})
        EXPECT_EQ(second_uv(triangle_with(first + second)), glm::vec2(1, 0)) << second;
    EXPECT_THAT(warning_codes(triangle_with("FVFData { 258; 2; 0,0; }")), ElementsAre("bad-index"));
}

} // namespace
} // namespace rigscope
