#include "base/files.h"
#include "export/export.h"
#include "support/meshes.h"
#include "support/models.h"
#include "support/system.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

TEST(Export, NeverWritesOverAFileThatTheSceneWasMadeFrom) {
    const TempFolder folder;
    const auto input = [&](const char* name) { return folder.write(name, "precious"); };
    Model arm = arm_model();
    arm.textures[0].path = input("paint.png").string();
    const auto model = std::make_shared<const Model>(arm);
    const ClipSources sources{.takes = {input("takes.def")}, .borrowed = {{input("walk.glb"), {}, model}}};
    const Scene scene{.instances = {make_instance({input("arm.glb")}, model, make_library(model, sources))}};
    if (is_windows)
        std::filesystem::create_hard_link(folder.path() / "arm.glb", folder.path() / "link.glb");
    else
        std::filesystem::create_symlink("arm.glb", folder.path() / "link.glb");

    const auto complaint = [](const auto& result) { return result ? "" : result.error().message; };
    const auto refusal = testing::HasSubstr("this is the model or one of its files");
    for (const char* name : {"arm.glb", "./arm.glb", "link.glb", "paint.png", "takes.def", "walk.glb"}) {
        SCOPED_TRACE(name);
        const std::filesystem::path path = folder.path() / name;
        EXPECT_THAT(complaint(export_glb(scene, path)), refusal);
        EXPECT_THAT(complaint(export_obj(scene, path)), refusal);
        EXPECT_THAT(complaint(write_output(scene, path, "picture")), refusal);
        EXPECT_EQ(read_file(path).value(), "precious");
    }
    EXPECT_EQ(complaint(write_output(scene, input("other.png"), "picture")), "");
    EXPECT_EQ(read_file(folder.path() / "other.png").value(), "picture");
}

} // namespace
} // namespace rigscope
