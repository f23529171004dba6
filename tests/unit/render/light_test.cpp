#include "image/hdr.h"
#include "render/brdf_table.h"
#include "render/light_probe.h"
#include "support/arbitrary.h"
#include "support/matchers.h"
#include "support/models.h"

namespace rigscope {
namespace {

RC_GTEST_PROP(BrdfTable, MakesNoLight, ()) {
    const glm::vec3 terms = brdf_terms(any_number(0.2F, 1), any_number(0.01F, 1));
    RC_ASSERT(terms.x >= 0 && terms.y >= 0 && terms.z >= 0);
    RC_ASSERT(terms.x + terms.y <= 1.02F);
}

TEST(BrdfTable, HasTheKnownEnds) {
    const glm::vec3 mirror = brdf_terms(0.5F, 0.01F);
    EXPECT_NEAR(mirror.y, std::pow(0.5, 5), 1e-3); // Schlick's term alone
    EXPECT_NEAR(mirror.x + mirror.y, 1, 1e-3);
    const glm::vec3 rough = brdf_terms(1, 1);
    EXPECT_NEAR(rough.x + rough.y, 1 - std::log(2), 5e-3); // the integral of c / (1 + c)
    EXPECT_GT(brdf_terms(0.1F, 0.5F).z, 3 * brdf_terms(1, 0.5F).z);
}

TEST(LightProbe, EndsInTheIrradiance) {
    const auto upper_half = [](const glm::vec3& direction) { return glm::vec3(direction.y > 0 ? 1 : 0); };
    const std::vector<LightCube> levels = light_probe(upper_half, 16);
    ASSERT_THAT(levels, SizeIs(2));
    for (const glm::vec3& direction : {glm::vec3(0, 1, 0), {1, 0, 0}, {0, -0.6F, -0.8F}, {-0.6F, 0.8F, 0}})
        EXPECT_NEAR(light_from(levels[1], direction).x, (1 + direction.y) / 2, 0.02);
}

RC_GTEST_PROP(LightProbe, HoldsEachDirectionWhereOpenGlLooksForIt, ()) {
    static const LightCube cube = light_probe([](const glm::vec3& direction) { return direction; }, 8)[0];
    const glm::vec3 direction = any_rotation() * glm::vec3(1, 0, 0);
    RC_ASSERT(glm::distance(light_from(cube, direction), direction) < 0.12F);
    RC_ASSERT(cube[0].at(0, 0).y > 0 && cube[0].at(0, 0).z > 0); // the first pixel of +x looks up and to +z
}

TEST(LightProbe, ReadsAPanoramaWithXInTheMiddle) {
    LightImage panorama = LightImage::of_size(4, 3);
    panorama.at(1, 1) = panorama.at(2, 1) = {1, 0, 0};
    panorama.at(3, 1) = {0, 0, 2};
    const Radiance radiance = radiance_of(panorama, 8);
    EXPECT_NEAR(radiance({1, 0, 0}).x, 1, 1e-5);
    EXPECT_NEAR(radiance({0, 0, 1}).z, 1, 1e-5);
    EXPECT_NEAR(radiance({0, 0, -1}).z, 0, 1e-5);
}

TEST(Hdr, ReadsRunsAndRefusesEveryCutOfThem) {
    using namespace std::string_literals;
    const std::string bytes =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\10\x88\x80\x88\x40\x88\0\x88\x83"s;
    const TempFolder folder;
    EXPECT_EQ(read_hdr(folder.write("sky.hdr", bytes)).value().at(7, 0), glm::vec3(4, 2, 0));
    for (size_t size = 0; size < bytes.size(); ++size) {
        const Result<LightImage> image = read_hdr(folder.write("sky.hdr", bytes.substr(0, size)));
        EXPECT_THAT(image ? "" : image.error().message, HasSubstr("sky.hdr")) << size;
    }
}

} // namespace
} // namespace rigscope
