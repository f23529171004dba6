#include "image/decode.h"
#include "support/arbitrary.h"

#include <gmock/gmock.h>
#include <zlib.h>

#include <algorithm>
#include <random>

namespace rigscope {
namespace {

using testing::ElementsAre;

std::string dds(std::string_view four_cc, std::string_view data) {
    std::array<uint32_t, 32> header{0x20534444, 124, 0, 2, 2, 0, 0, 2};
    header[20] = four_cc.empty() ? 0x40 : 0x4;
    std::ranges::copy(std::array{16U, 0xF800U, 0x07E0U, 0x001FU}, &header[22]);
    return std::string(reinterpret_cast<const char*>(header.data()), sizeof header)
               .replace(84, four_cc.size(), four_cc) +
           std::string(data);
}

/// Each has a red first level, half clear where it can be, and a blue second one.
std::vector<std::string> dds_files() {
    using namespace std::string_literals;
    const std::string red = "\0\xF8\0\0\0\0\0\0"s;
    const std::string blue = "\x1F\0\0\0\0\0\0\0"s;
    const std::string listed_alpha(8, '\x88');
    const std::string ramped_alpha = "\x88\0\0\0\0\0\0\0"s;
    return {dds("", "\0\xF8\0\xF8\0\xF8\0\xF8\x1F\0"s), dds("DXT1", red + blue),
            dds("DXT3", listed_alpha + red + listed_alpha + blue),
            dds("DXT5", ramped_alpha + red + ramped_alpha + blue)};
}

TEST(Image, DdsKeepsItsMipmaps) {
    const std::vector<std::string> files = dds_files();
    for (size_t i = 0; i < files.size(); ++i) {
        const MipChain levels = decode_image(files[i]).value();
        const int alpha = i < 2 ? 255 : 0x88;
        EXPECT_THAT(std::vector(levels.at(0).pixels.begin(), levels[0].pixels.begin() + 4),
                    ElementsAre(255, 0, 0, alpha));
        EXPECT_THAT(levels.at(1).pixels, ElementsAre(0, 0, 255, alpha));
    }
}

RC_GTEST_PROP(Image, ADamagedDdsIsReadOrRefused, ()) {
    std::string bytes = dds_files()[any_index(4)];
    bytes[any_index(bytes.size())] = static_cast<char>(any_index(256));
    bytes.resize(bytes.size() - any_index(40));
    for (const Image& level : decode_image(bytes).value_or(MipChain{}))
        RC_ASSERT(std::ssize(level.pixels) == 4 * level.width * level.height);
}

TEST(Image, SoftimagePic) {
    using namespace std::string_literals;
    const std::string pic = "\x53\x80\xF6\x34" + std::string(84, '\0') + "PICT\0\1\0\1"s + std::string(8, '\0') +
                            "\0\x08\0\xE0\x0A\x14\x1E"s;
    EXPECT_THAT(decode_image(pic).value().at(0).pixels, ElementsAre(10, 20, 30, 255));
}

TEST(Image, SaysWhyItCannotBeDecoded) {
    using namespace std::string_literals;
    const auto cause = [](const std::string& bytes) {
        const Result<MipChain> levels = decode_image(bytes);
        return levels ? "" : levels.error().message;
    };
    EXPECT_EQ(cause(""), "the file is empty");
    EXPECT_EQ(cause("plain text"), "it is not an image of a known format");
    EXPECT_EQ(cause("RIFF\0\0\0\0WEBP"s), "the WebP image is damaged or cut short");
    EXPECT_EQ(cause("P6 16385 1 255 abc"), "its size is 16385x1, and a side must be 1 to 16384 pixels");
}

std::string words_of(std::initializer_list<uint32_t> words) {
    return {reinterpret_cast<const char*>(words.begin()), 4 * words.size()};
}

std::string dxgi_dds(uint32_t format, const std::string& data, uint32_t side = 1) {
    return dds("DX10", words_of({format, 3, 0, 1, 0}) + data).replace(12, 8, words_of({side, side}));
}

std::vector<uint8_t> pixels_in(const std::string& file) {
    return decode_image(file).value().at(0).pixels;
}

TEST(Image, DdsInTheUncompressedDxgiFormats) {
    const auto pixel = [](uint32_t format, std::initializer_list<uint32_t> words) {
        return pixels_in(dxgi_dds(format, words_of(words)));
    };
    EXPECT_THAT(pixel(2, {0x3F800000, 0x3E800000, 0xBF800000, 0x40000000}), ElementsAre(255, 64, 0, 255));
    EXPECT_THAT(pixel(10, {0x34003C00, 0x3C000000}), ElementsAre(255, 64, 0, 255));
    EXPECT_THAT(pixel(11, {0x4040FFFF, 0x80800000}), ElementsAre(255, 64, 0, 128));
    EXPECT_THAT(pixel(24, {0x400003FF}), ElementsAre(255, 0, 0, 85));
    EXPECT_THAT(pixel(26, {0x3C0U | 0x340U << 11U | 0x1E0U << 22U}), ElementsAre(255, 64, 255, 255));
    EXPECT_THAT(pixel(31, {0x7F00817F}), ElementsAre(255, 0, 128, 255));
    EXPECT_THAT(pixel(49, {0x2010}), ElementsAre(16, 32, 0, 255));
    EXPECT_THAT(pixel(61, {77}), ElementsAre(77, 77, 77, 255));
    EXPECT_THAT(pixel(65, {77}), ElementsAre(0, 0, 0, 77));
    EXPECT_THAT(pixel(67, {256U | 64U << 9U | 16U << 27U}), ElementsAre(255, 64, 0, 255));
    EXPECT_THAT(pixel(86, {0xFC00}), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(pixel(88, {0x00643219}), ElementsAre(100, 50, 25, 255));
    EXPECT_THAT(pixel(115, {0x4321}), ElementsAre(51, 34, 17, 68));
    EXPECT_EQ(decode_image(dxgi_dds(95, "")).error().message, "DDS images in BC6H are not read");
}

TEST(Image, DdsInBc4AndBc5) {
    const std::string seventh = words_of({70U | 2U << 16U, 0}); // the first step of seven from 70 to 0
    const std::string white = words_of({0x0100U | 7U << 16U, 0});
    EXPECT_THAT(pixels_in(dxgi_dds(80, seventh)), ElementsAre(60, 60, 60, 255));
    EXPECT_THAT(pixels_in(dxgi_dds(83, seventh + white)), ElementsAre(60, 255, 0, 255));
    EXPECT_THAT(pixels_in(dxgi_dds(84, words_of({0x7F, 0, 0x80, 0}))), ElementsAre(255, 0, 0, 255));
    EXPECT_EQ(pixels_in(dds("ATI2", seventh + white)), pixels_in(dxgi_dds(83, seventh + white, 2)));
}

TEST(Image, Bc7AgreesWithPillowInEveryModeAndPartition) {
    std::minstd_rand numbers; // the standard fixes its sequence
    std::string blocks;
    for (unsigned i = 0; i < 4096 * 16; ++i) {
        const auto byte = static_cast<unsigned>(numbers() >> 8U);
        blocks += static_cast<char>(i % 16 == 0 ? (2 * byte + 1) << (i / 16 % 8) : byte);
    }
    const std::vector<uint8_t> pixels = pixels_in(dxgi_dds(98, blocks, 256));
    EXPECT_EQ(crc32_z(0, pixels.data(), pixels.size()), 0x8B12DCBD); // of what Pillow 9.4 decodes
}

/// Five by two pixels, with a palette whose reds are 0, 10 and 20.
std::string run_length_bmp(uint32_t compression, const std::string& runs) {
    return "BM" +
           words_of({0, 0, 66, 40, 5, 2, compression == 1 ? 0x80001U : 0x40001U, compression, 0, 0, 0, 3, 0, 0,
                     10U << 16U, 20U << 16U}) +
           runs;
}

std::vector<int> reds_in(const std::string& file) {
    const std::vector<uint8_t> pixels = pixels_in(file);
    std::vector<int> reds;
    for (size_t i = 0; i < pixels.size(); i += 4)
        reds.push_back(pixels[i]);
    return reds;
}

TEST(Image, BmpInRuns) {
    using namespace std::string_literals;
    const std::string bytes = "\2\1\0\3\2\1\2\0\0\0\0\2\3\0\2\2\0\1"s;
    EXPECT_THAT(reds_in(run_length_bmp(1, bytes)), ElementsAre(0, 0, 0, 20, 20, 10, 10, 20, 10, 20));
    EXPECT_THAT(reds_in(run_length_bmp(2, "\5\x12\0\0\0\3\x21\x20\0\1"s)),
                ElementsAre(20, 10, 20, 0, 0, 10, 20, 10, 20, 10));
    for (size_t size = 0; size < bytes.size() - 2; ++size)
        EXPECT_EQ(decode_image(run_length_bmp(1, bytes.substr(0, size))).error().message, "the BMP image is cut short");
}

TEST(Image, TgaInEveryRowOrder) {
    using namespace std::string_literals;
    const auto tga = [](char descriptor) { return "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\x08"s + descriptor + "\1\2\3\4"; };
    EXPECT_THAT(reds_in(tga(0x00)), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(reds_in(tga(0x10)), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(reds_in(tga(0x20)), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(reds_in(tga(0x30)), ElementsAre(2, 1, 4, 3));
}

TEST(Image, OnlyAnAssociatedAlphaScalesATiffsColours) {
    using namespace std::string_literals;
    const auto tiff = [](uint32_t meaning) {
        std::string file = "II*\0\x0C\0\0\0\x05\x02\x01\x05\x09\0"s;
        for (const auto& [tag, value] : {std::pair(256U, 1U),
                                         {257U, 1U},
                                         {258U, 8U},
                                         {259U, 1U},
                                         {262U, 2U},
                                         {273U, 8U},
                                         {277U, 4U},
                                         {279U, 4U},
                                         {338U, meaning}})
            file += words_of({tag | 3U << 16U, 1, value});
        return pixels_in(file + words_of({0}));
    };
    EXPECT_THAT(tiff(0), ElementsAre(5, 2, 1, 5));
    EXPECT_THAT(tiff(1), ElementsAre(255, 102, 51, 5));
    EXPECT_THAT(tiff(2), ElementsAre(5, 2, 1, 5));
}

RC_GTEST_PROP(Image, AnyDxgiFormatOrRunsAreReadOrRefused, ()) {
    std::string data(any_index(100), '\0');
    for (char& byte : data)
        byte = static_cast<char>(any_index(2) == 0 ? any_index(4) : any_index(256));
    for (const std::string& file :
         {dxgi_dds(any_index(120), data, 1 + any_index(6)), run_length_bmp(1 + any_index(2), data)}) {
        for (const Image& level : decode_image(file).value_or(MipChain{}))
            RC_ASSERT(std::ssize(level.pixels) == 4 * level.width * level.height);
    }
}

} // namespace
} // namespace rigscope
