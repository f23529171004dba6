#include "image/decode.h"
#include "image/gif.h"
#include "image/png.h"
#include "image/sheet.h"
#include "support/arbitrary.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;

Image filled_image(int width, int height, const std::array<uint8_t, 4>& color) {
    Image image = Image::of_size(width, height);
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = color.at(i % 4);
    return image;
}

std::vector<int> pixel_of(const Image& image, int x, int y) {
    const auto first = image.pixels.begin() + 4 * (static_cast<ptrdiff_t>(y) * image.width + x);
    return {first, first + 4};
}

RC_GTEST_PROP(Png, KeepsEveryByteOfAnyImage, ()) {
    Image image = Image::of_size(1 + any_index(5), 1 + any_index(5));
    image.pixels = *rc::gen::container<std::vector<uint8_t>>(image.pixels.size(), rc::gen::arbitrary<uint8_t>());
    const Image copy = decode_image(encode_png(image)).value().at(0);
    RC_ASSERT(copy.width == image.width);
    RC_ASSERT(copy.pixels == image.pixels);
}

TEST(Gif, KeepsPureColoursAndClearPixels) {
    GifEncoder encoder;
    encoder.add({3, 1, {255, 0, 0, 255, 0, 255, 255, 128, 255, 255, 255, 127}});
    const Image copy = decode_image(encoder.encode(25).value()).value().at(0);
    EXPECT_THAT(pixel_of(copy, 0, 0), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(pixel_of(copy, 1, 0), ElementsAre(0, 255, 255, 255));
    EXPECT_EQ(pixel_of(copy, 2, 0)[3], 0);
}

TEST(Gif, DelaysAddUpToTheFrameRate) {
    GifEncoder encoder;
    for (const uint8_t red : {0, 128, 255})
        encoder.add(filled_image(2, 2, {red, 255, 0, 255}));
    const std::string bytes = encoder.encode(30).value();
    constexpr std::string_view frame_control = "\x21\xF9\x04"; // then a byte of flags, and the delay
    std::vector<int> hundredths;
    for (size_t at = bytes.find(frame_control); at != std::string::npos; at = bytes.find(frame_control, at + 1))
        hundredths.push_back(bytes.at(at + 4));
    EXPECT_THAT(hundredths, ElementsAre(3, 4, 3));
}

TEST(Gif, RefusesToHaveNoFrames) {
    const Result<std::string> bytes = GifEncoder().encode(25);
    ASSERT_FALSE(bytes);
    EXPECT_EQ(bytes.error().message, "a GIF needs one frame at least");
}

TEST(Sheet, APictureAndItsCaptionStayWithinTheirCell) {
    Image sheet = Image::of_size(40, 30);
    paste_with_caption(filled_image(20, 10, {9, 9, 9, 255}), "a caption far too long", 5, 7, sheet);
    std::map<int, int> inside; // how many pixels have each red
    std::map<int, int> outside;
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x)
            ++(x >= 5 && x < 25 && y >= 7 && y < 17 ? inside : outside)[pixel_of(sheet, x, y)[0]];
    }
    EXPECT_THAT(inside, ElementsAre(testing::Key(9), testing::Key(255)));
    EXPECT_THAT(outside, ElementsAre(testing::Pair(0, 1000)));
}

} // namespace
} // namespace rigscope
