#pragma once

#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

// The GGX distribution of microfacets, from Walter and others, "Microfacet Models for Refraction through Rough
// Surfaces" (2007). The surface's normal is +z, and `alpha` is the square of the roughness.
namespace rigscope::ggx {

inline constexpr float pi = std::numbers::pi_v<float>;

inline float density(float cosine, float alpha) {
    const float spread = cosine * cosine * (alpha * alpha - 1) + 1;
    return alpha * alpha / (pi * spread * spread);
}

/// One of `count` microfacet normals on a golden spiral, which stand as close as `density` times their cosine.
inline glm::vec3 facet(int number, int count, float alpha) {
    const float share = (static_cast<float>(number) + 0.5F) / static_cast<float>(count);
    const float cosine = std::sqrt((1 - share) / (1 + (alpha * alpha - 1) * share));
    const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.0F));
    const float angle = 2 * pi * std::numbers::phi_v<float> * static_cast<float>(number);
    return {sine * std::cos(angle), sine * std::sin(angle), cosine};
}

} // namespace rigscope::ggx
