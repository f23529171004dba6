#include "export/formats.h"
#include "image/png.h"
#include "image/texture_image.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A triangle with one map.
class DeferredTextures : public testing::Test {
protected:
    Model with_map(const char* use, std::string_view image, ImageCheck check, size_t most_pixel_bytes = 0) const {
        folder.write("map.png", image);
        folder.write("a.mtl", std::format("newmtl m\n{} map.png\n", use));
        const std::string mesh = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        return import_model(folder.write("a.obj", mesh), {}, {},
                            {.most_pixel_bytes = most_pixel_bytes, .image_check = check})
            .value();
    }

    TempFolder folder;
    const Image cut_out{2, 1, {9, 8, 70, 255, 9, 8, 70, 0}};
    const std::string whole = encode_png(cut_out);
    const std::string damaged = whole.substr(0, whole.find("IDAT") + 6);
};

TEST_F(DeferredTextures, PastTheBoundOnlyTheSizeAndTheBytesAreKept) {
    EXPECT_FALSE(with_map("map_Kd", whole, ImageCheck::Every, 8).textures.at(0).is_deferred());
    const Texture texture = with_map("map_Kd", whole, ImageCheck::Every, 7).textures.at(0);
    EXPECT_TRUE(texture.is_deferred());
    EXPECT_EQ(std::pair(texture.levels.at(0).width, texture.levels.at(0).height), std::pair(2, 1));
    EXPECT_EQ(image_of(texture).value().pixels, cut_out.pixels);
}

TEST_F(DeferredTextures, PixelsStillDecideTheMaterial) {
    const std::string heights = encode_png(Image{1, 1, {90, 90, 90, 255}});
    const std::string two_channels = encode_png(Image{1, 1, {204, 128, 0, 255}});
    for (const ImageCheck check : {ImageCheck::Every, ImageCheck::Deciding}) {
        EXPECT_EQ(with_map("map_Kd", whole, check).materials.back().alpha_mode, AlphaMode::CutOut);
        EXPECT_FALSE(with_map("norm", heights, check).materials.back().has_map(MapKind::Normal));
        EXPECT_THAT(image_of(with_map("norm", two_channels, check).textures.at(0)).value().pixels,
                    ElementsAre(204, 128, 229, 255));
    }
}

TEST_F(DeferredTextures, ADamagedImageIsNamedByTheImportOrByWhoeverNeedsItsPixels) {
    EXPECT_THAT(warning_codes(with_map("map_Ke", damaged, ImageCheck::Every)), ElementsAre("texture-unreadable"));
    const Model trusting = with_map("map_Ke", damaged, ImageCheck::Deciding);
    EXPECT_THAT(trusting.warnings, testing::IsEmpty());
    EXPECT_EQ(image_of(trusting.textures.at(0)).error().message,
              "texture 'map.png' cannot be read: the image is damaged or cut short");
}

TEST_F(DeferredTextures, NoWriterHandsOnADamagedImageThatTheImportTrusted) {
    Scene scene;
    add_instance(scene, instance_of(with_map("map_Ke", damaged, ImageCheck::Deciding)));
    for (const std::string extension : {".glb", ".fbx"}) {
        const std::filesystem::path path = folder.path() / ("b" + extension);
        const Written written = prepare_export(scene, *find_export_format(extension), path, {}).value();
        EXPECT_THAT(written.warnings, testing::Contains(HasSubstr("texture 'map.png' cannot be read")));
        ASSERT_TRUE(write_files(written.files));
        EXPECT_THAT(warning_codes(import_model(path).value()), testing::IsEmpty());
    }
}

TEST_F(DeferredTextures, ForPosingNothingButTheSizeIsRead) {
    const Texture texture = with_map("map_Kd", whole, ImageCheck::NoPixels).textures.at(0);
    EXPECT_EQ(texture.levels.at(0).width, 2);
    EXPECT_EQ(texture.file_bytes, "");
    EXPECT_THAT(with_map("map_Kd", "no image", ImageCheck::NoPixels).warnings.at(0).message, HasSubstr("map.png"));
}

TEST_F(DeferredTextures, AWriterThatNeedsThePixelsDecodesThem) {
    const std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\3\2\1", 21);
    Scene scene;
    add_instance(scene, instance_of(with_map("map_Kd", tga, ImageCheck::Every)));
    ASSERT_TRUE(scene.instances[0].model->textures.at(0).is_deferred());
    ASSERT_TRUE(export_glb(scene, folder.path() / "a.glb"));
    EXPECT_THAT(import_model(folder.path() / "a.glb").value().textures.at(0).levels.at(0).pixels,
                ElementsAre(1, 2, 3, 255));
}

} // namespace
} // namespace rigscope
