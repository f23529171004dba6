#include "image/png.h"
#include "import/textures/finder.h"
#include "os/path.h"
#include "support/models.h"
#include "support/system.h"

#include <algorithm>
#include <gmock/gmock.h>
#include <sys/stat.h>

namespace rigscope {
namespace {

/// Where the texture of game/models/tank.fbx is found, among these files; empty if it is not.
std::string found_among(const std::vector<std::string>& files, const std::string& name,
                        const std::string& user_folder = "") {
    const TempFolder folder;
    for (const std::string& file : files)
        folder.write(file, "x");
    std::vector<std::string> user_folders;
    if (!user_folder.empty())
        user_folders.push_back((folder.path() / user_folder).string());
    const std::optional found = TextureFinder(folder.write("game/models/tank.fbx", "x"), user_folders).find({&name, 1});
    const auto is_found = [&](const std::string& file) { // Windows finds a file under any spelling
        return found && std::filesystem::equivalent(*found, folder.path() / os::path_from_utf8(file));
    };
    const auto file = std::ranges::find_if(files, is_found);
    return file != files.end() ? *file : found ? "another file" : "";
}

TEST(TextureFinder, FindsWhatTheArtistMeant) {
    for (const auto& [name, file] : {std::pair(R"(..\Art\Hull.TGA)", "game/art/hull.tga"),
                                     {R"(C:\Work\skins\hull.tga)", "game/models/skins/hull.tga"},
                                     {R"(\\server\share\hull.tga)", "game/hull.tga"},
                                     {"hull.tga", "game/Textures/world/one/HULL.tga"},
                                     {"hull.tga", "game/models/tank.fbm/hull.tga"},
                                     {"hull.pic", "game/models/hull.png"},
                                     {"my%20hull.png", "game/models/my hull.png"},
                                     {"Tür.png", is_windows ? "game/models/TÜR.PNG" : "game/models/T\xDCR.PNG"}})
        EXPECT_EQ(found_among({file}, name), file);
}

TEST(TextureFinder, TheLongestTailAndTheRightExtensionWin) {
    EXPECT_EQ(found_among({"game/models/a.png", "game/red/a.png"}, "D:/x/red/a.png"), "game/red/a.png");
    EXPECT_EQ(found_among({"game/models/a.png", "game/textures/a.tga"}, "a.tga"), "game/textures/a.tga");
}

TEST(TextureFinder, StaysOutOfUnrelatedFoldersUnlessTold) {
    EXPECT_EQ(found_among({"game/other/a.png", "game/models/backup/a.png", "a.png", "textures/a.png"}, "a.png"), "");
    EXPECT_EQ(found_among({"far/deep/a.png"}, "a.png", "far"), "far/deep/a.png");
}

TEST(TextureFinder, OpensOnlyOrdinaryLocalFiles) {
    const TempFolder folder;
    const std::filesystem::path model = folder.write("game/models/tank.fbx", "x");
#ifndef _WIN32
    mkfifo((model.parent_path() / "pipe.png").c_str(), 0600);
#endif
    for (const std::string& name :
         {std::string("pipe.png"), "//" + os::path_to_utf8(folder.write("far/a.png", "x").relative_path())})
        EXPECT_EQ(TextureFinder(model, {}).find({&name, 1}), std::nullopt) << name;
}

TEST(NormalMaps, TwoChannelsGetTheirThird) {
    const auto texel_as = [](const char* use, std::vector<uint8_t> texel) {
        const TempFolder folder;
        folder.write("n.png", encode_png(Image{1, 1, std::move(texel)}));
        folder.write("a.mtl", std::format("newmtl m\n{} n.png\n", use));
        const std::string mesh = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        return import_model(folder.write("a.obj", mesh)).value().textures.at(0).levels.at(0).pixels;
    };
    using testing::ElementsAre;
    EXPECT_THAT(texel_as("norm", {204, 128, 0, 255}), ElementsAre(204, 128, 229, 255));
    EXPECT_THAT(texel_as("norm", {255, 128, 0, 153}), ElementsAre(153, 128, 252, 255));
    EXPECT_THAT(texel_as("norm", {204, 128, 200, 128}), ElementsAre(204, 128, 200, 128));
    EXPECT_THAT(texel_as("map_Kd", {204, 128, 0, 255}), ElementsAre(204, 128, 0, 255));
}

} // namespace
} // namespace rigscope
