// IQM, MD5 and SMD. tests/data has the same crane in each: a base, and a boom at z = 2 that rests turned 90° about z.
// Over three frames the boom slides to x = 5, and in the last it turns 90° more. One triangle has a corner on the base,
// one on the boom, and one that is four fifths on the boom. Its shader is "paint".
#include "clips/borrow.h"
#include "import/iqm/file.h"
#include "import/iqm/reader.h"
#include "import/md5/reader.h"
#include "import/read_error.h"
#include "import/smd/reader.h"
#include "pose/deform.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/near.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace rigscope {
namespace {

void expect_the_crane(const Model& model, double frame_rate) {
    EXPECT_EQ(model.source.up, UpAxis::PlusZ);
    ASSERT_THAT(model.clips, SizeIs(1));
    EXPECT_EQ(model.clips[0].frame_rate, frame_rate);
    EXPECT_DOUBLE_EQ(model.clips[0].duration_seconds, 2 / frame_rate);
    const Placement& placement = model.placements.at(0);
    EXPECT_TRUE(near(posed_positions(model, placement, rest_pose(model)).at(1), {1, 0, 2}));
    const std::vector<glm::vec3> moved = posed_positions(model, placement, pose_at(model, 0, 2 / frame_rate));
    EXPECT_TRUE(near(moved.at(1), {5, 1, 2}, 1e-3F));
    EXPECT_TRUE(near(moved.at(2), {4, 0, 3}, 1e-3F));
    const Vertex& top = model.meshes[0].vertices[2];
    EXPECT_TRUE(near(top.normal, {0, -1, 0}));
    EXPECT_EQ(top.uv, glm::vec2(0, 0.75F));
}

/// A TGA of one red pixel.
std::string red_pixel() {
    return {"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xFF", 21};
}

/// With these files and its image beside it.
Model crane_among(const std::string& name, const std::map<std::string, std::string>& files) {
    const TempFolder folder;
    folder.write("models/PAINT.tga", red_pixel());
    for (const auto& [file, bytes] : files)
        folder.write("models/" + file, bytes);
    return import_model(folder.path() / "models" / name).value();
}

std::string crane_iqm(std::initializer_list<std::pair<iqm::Field, uint32_t>> changes) {
    std::string bytes = data_file("crane.iqm");
    for (const auto& [field, value] : changes)
        std::memcpy(&bytes[iqm::signature.size() + 4 * static_cast<size_t>(field)], &value, sizeof value);
    return bytes;
}

TEST(Iqm, HasJointsClipsAndTheImageOfItsShader) {
    const Model model = crane_among("crane.iqm", {{"crane.iqm", crane_iqm({})}});
    expect_the_crane(model, 60);
    EXPECT_THAT(bone_names(model), ElementsAre("base", "boom", "crane"));
    EXPECT_EQ(model.clips.at(0).name, "swing");
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(Iqm, ClipsAloneOpenAndFitTheirModelEvenWithoutNames) {
    const Model named = imported("a.iqm", crane_iqm({{iqm::Field::MeshCount, 0}}));
    EXPECT_THAT(bone_names(named), ElementsAre("base", "boom"));
    const Model nameless = imported("a.iqm", crane_iqm({{iqm::Field::MeshCount, 0}, {iqm::Field::JointCount, 0}}));
    EXPECT_TRUE(near(world_point(pose_at(nameless, 0, 1), 1), {5, 0, 2}));
    EXPECT_THAT(match_bones(nameless, imported("b.iqm", crane_iqm({})), {}), ElementsAre(0, 1));
    EXPECT_THAT(match_bones(nameless, model_of({{.name = "a"}, {.name = "b"}}), {}), ElementsAre(none, none));
}

TEST(Iqm, ARefusalNamesTheCause) {
    const auto error = [](iqm::Field field, uint32_t value) {
        return import_error("a.iqm", crane_iqm({{field, value}}));
    };
    EXPECT_THAT(error(iqm::Field::Version, 3), HasSubstr("it is IQM version 3"));
    EXPECT_THAT(error(iqm::Field::JointCount, UINT32_MAX), HasSubstr("its joints run past the end"));
    EXPECT_THAT(error(iqm::Field::VertexCount, UINT32_MAX), HasSubstr("and the limit is"));
    EXPECT_THAT(error(iqm::Field::FrameChannelCount, 2), HasSubstr("ask for 3 numbers a frame"));
}

TEST(Md5, IsOneModelHoweverItIsSaved) {
    for (const auto& [from, to] :
         {std::pair("\n", "\n"), std::pair("\n", "\r\n"), std::pair("\n", "\r"), std::pair("( ", "("),
          std::pair(" {", "\n{"), std::pair("MD5V", "\xEF\xBB\xBFMD5V")}) {
        SCOPED_TRACE(to);
        const Model model = crane_among("a.md5mesh", {{"a.md5mesh", replaced(data_file("crane.md5mesh"), from, to)},
                                                      {"A.MD5ANIM", replaced(data_file("crane.md5anim"), from, to)}});
        expect_the_crane(model, 60);
        EXPECT_EQ(bone_path(model.bones, 3), "<MD5_Hierarchy>/base/boom");
        EXPECT_THAT(model.source.other_files, SizeIs(1));
        EXPECT_THAT(model.warnings, IsEmpty());
    }
}

TEST(Md5, AClipOpensAlone) {
    const Model model = imported("a.md5anim", data_file("crane.md5anim"));
    EXPECT_THAT(bone_names(model), ElementsAre("base", "boom"));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 1.0 / 60), 1, {1, 0, 0}), {2.5F, 1, 2}));
}

TEST(Md5, OnlyTheColourMapIsEverMissed) {
    const std::string mesh = replaced(data_file("crane.md5mesh"), "paint", "models/imp");
    const Model found =
        crane_among("a.md5mesh", {{"a.md5mesh", mesh}, {"imp_d.tga", red_pixel()}, {"imp_local.tga", red_pixel()}});
    EXPECT_THAT(found.warnings, IsEmpty());
    EXPECT_TRUE(found.materials.at(0).has_map(MapKind::Diffuse) && found.materials[0].has_map(MapKind::Normal));
    EXPECT_THAT(warning_codes(imported("a.md5mesh", mesh)), ElementsAre("texture-missing"));
    EXPECT_THAT(imported("a.md5mesh", replaced(mesh, "models/imp", "")).warnings, IsEmpty());
}

TEST(Md5, WhatDoesNotFitIsWarnedOf) {
    const std::string mesh = data_file("crane.md5mesh");
    const std::string clip = data_file("crane.md5anim");
    const auto codes = [](const std::string& mesh_text, const std::string& clip_text) {
        return warning_codes(crane_among("a.md5mesh", {{"a.md5mesh", mesh_text}, {"a.md5anim", clip_text}}));
    };
    EXPECT_THAT(codes(mesh, replaced(clip, "boom", "jib")), ElementsAre("channel-without-bone"));
    EXPECT_THAT(codes(mesh, replaced(clip, "33 0", "33 1")), ElementsAre("not-read"));
    EXPECT_THAT(codes(replaced(mesh, ") 2 2", ") 2 3"), clip), ElementsAre("bad-index"));
    EXPECT_THAT(codes(replaced(mesh, "( 0 0 1 )", "( 0 1 1 )"), clip), ElementsAre("not-read"));
    EXPECT_THAT(import_error("a.md5mesh", replaced(mesh, "Version 10", "Version 6")), HasSubstr("it is MD5 version 6"));
}

TEST(Smd, IsOneModelHoweverItIsSaved) {
    for (const auto& [from, to] :
         {std::pair("\n", "\n"), std::pair("\n", "\r\n\r\n"), std::pair("\n", "\r"), std::pair(" ", "\t "),
          std::pair("time ", "time 1"), std::pair("end\n", "END // done\n"), std::pair("paint", "art\\paint.bmp"),
          std::pair("version", "\xEF\xBB\xBF// by a tool\nversion")}) {
        SCOPED_TRACE(to);
        const Model model = crane_among("a.smd", {{"a.smd", replaced(data_file("crane.smd"), from, to)}});
        expect_the_crane(model, 25);
        EXPECT_THAT(bone_names(model), ElementsAre("base", "boom", "unnamed_2"));
        EXPECT_THAT(model.warnings, IsEmpty());
    }
}

TEST(Smd, AClipOpensAloneAndHoldsANodeThatAFrameLeavesOut) {
    const std::string text = replaced(data_file("crane.smd"), "1 2.5 0 2 0 0 1.5707963\n", "");
    const Model model = imported("a.smd", text.substr(0, text.find("triangles")));
    EXPECT_THAT(bone_names(model), ElementsAre("base", "boom"));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0.04), 1), {0, 0, 2}));
    EXPECT_TRUE(near(world_point(pose_at(model, 0, 0.06), 1), {2.5F, 0, 2}));
}

TEST(Smd, AListBesideItAddsClips) {
    const std::string text = data_file("crane.smd");
    const Model model = crane_among("a.smd", {{"a.smd", text},
                                              {"a_animation.txt", "far clips/b.smd\r\nclips/b.smd\r\ngone.smd\r\n"},
                                              {"clips/b.smd", replaced(text, "1 5 0", "1 9 0")}});
    ASSERT_THAT(model.clips, SizeIs(3));
    EXPECT_EQ(std::tie(model.clips[0].name, model.clips[1].name, model.clips[2].name),
              std::tuple("clip_0", "far", "b"));
    EXPECT_TRUE(near(world_point(pose_at(model, 1, 1), 1), {9, 0, 2}));
    EXPECT_THAT(warning_codes(model), ElementsAre("not-read"));
}

TEST(Smd, AFaceWithoutAMaterialMissesNoTextureAndAShortLineIsRefused) {
    const std::string text = data_file("crane.smd");
    for (const char* material : {"", "no_material"})
        EXPECT_THAT(imported("a.smd", replaced(text, "paint", material)).warnings, IsEmpty());
    EXPECT_THAT(import_error("a.smd", replaced(text, "1 2.5 0", "1 2.5")),
                HasSubstr("line 12: the line has too few numbers"));
}

TEST(GameFormats, AFileOfAnotherKindIsNotBlamedForItsExtension) {
    for (const char* name : {"a.bvh", "a.dae", "a.iqm", "a.md5mesh", "a.smd"}) {
        EXPECT_THAT(import_error(name, "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("a Git LFS pointer"));
        EXPECT_THAT(import_error(name, "<!DOCTYPE html><html></html>"), HasSubstr("a web page"));
    }
}

/// Whether it is refused or warned of as cut short. Any other refusal throws.
bool is_known_to_be_cut(std::string_view name, std::string_view bytes) {
    const std::filesystem::path path = "/nonexistent/models/a";
    try {
        const Draft draft = name.ends_with("iqm")   ? iqm::read(bytes, path)
                            : name.ends_with("smd") ? smd::read(bytes, path)
                                                    : md5::read(bytes, path);
        return std::ranges::count(draft.warnings, "cut-short", &Warning::code) == 1;
    } catch (const CutShort&) {
        return true;
    }
}

TEST(GameFormats, NoCutPassesInSilence) {
    for (const char* name : {"crane.iqm", "crane.md5mesh", "crane.md5anim", "crane.smd"}) {
        const std::string bytes = data_file(name);
        for (size_t size = 1; size + 1 < bytes.size(); ++size) {
            const std::string start = bytes.substr(0, size);
            const bool is_whole_smd_clip = start.ends_with("3.1415927\nend") || start.ends_with("3.1415927\nend\n");
            EXPECT_NE(is_known_to_be_cut(name, start), is_whole_smd_clip) << name << ' ' << size;
        }
    }
}

} // namespace
} // namespace rigscope
