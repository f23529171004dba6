#include "render/brdf_table.h"

#include "render/ggx.h"

#include <tbb/parallel_for.h>

namespace rigscope {
namespace {

constexpr int directions_summed = 128;

/// Heitz, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs" (2014): the height-correlated form,
/// over four times both cosines.
float smith_visibility(float to_eye, float to_light, float alpha) {
    const auto reach = [alpha](float cosine) {
        return std::sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine);
    };
    return 0.5F / (to_light * reach(to_eye) + to_eye * reach(to_light));
}

glm::vec2 specular_terms(const glm::vec3& eye, float alpha) {
    glm::vec2 sum(0);
    for (int i = 0; i < directions_summed; ++i) {
        const glm::vec3 facet = ggx::facet(i, directions_summed, alpha);
        const glm::vec3 light = glm::reflect(-eye, facet);
        if (light.z <= 0)
            continue;
        const float cosine = glm::dot(eye, facet);
        const float weight = 4 * smith_visibility(eye.z, light.z, alpha) * light.z * cosine / facet.z;
        const float schlick = std::pow(std::max(1 - cosine, 0.0F), 5.0F);
        sum += weight * glm::vec2(1 - schlick, schlick);
    }
    return sum / static_cast<float>(directions_summed);
}

/// The fibres of Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017), with the visibility of Neubelt
/// and Pettineo, "Crafting a Next-Gen Material Pipeline for The Order: 1886" (2013).
float sheen_albedo(const glm::vec3& eye, float alpha) {
    float sum = 0;
    for (int i = 0; i < directions_summed; ++i) {
        const glm::vec3 light = ggx::facet(i, directions_summed, 1); // as close as their cosine, over pi
        const float cosine = glm::normalize(eye + light).z;
        const float fibres = (2 + 1 / alpha) * std::pow(std::max(1 - cosine * cosine, 0.0F), 0.5F / alpha) / 2;
        sum += fibres / (4 * (light.z + eye.z - light.z * eye.z));
    }
    return std::min(sum / directions_summed, 1.0F);
}

} // namespace

glm::vec3 brdf_terms(float facing, float roughness) {
    constexpr float smoothest_sheen = 0.07F;
    const glm::vec3 eye(std::sqrt(1 - facing * facing), 0, facing);
    const float sheen_roughness = std::max(roughness, smoothest_sheen);
    return {specular_terms(eye, roughness * roughness), sheen_albedo(eye, sheen_roughness * sheen_roughness)};
}

LightImage brdf_table() {
    constexpr int side = 32;
    LightImage table = LightImage::of_size(side, side);
    const auto middle = [](int pixel) { return (static_cast<float>(pixel) + 0.5F) / side; };
    tbb::parallel_for(0, side, [&](int y) {
        for (int x = 0; x < side; ++x)
            table.at(x, y) = brdf_terms(middle(x), middle(y));
    });
    return table;
}

} // namespace rigscope
