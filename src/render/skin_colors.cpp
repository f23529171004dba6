#include "render/skin_colors.h"

#include <cmath>

namespace rigscope {

Color color_of_bone(int bone) {
    constexpr double golden_turn = 0.381966011;
    const auto hue = static_cast<float>(std::fmod(golden_turn * bone, 1.0));
    const glm::vec3 pure =
        glm::clamp(glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    const float saturation = bone % 2 == 0 ? 0.72F : 0.5F;
    return {glm::mix(glm::vec3(1), pure, saturation) * (bone % 3 == 0 ? 205.0F : 240.0F), 255};
}

} // namespace rigscope
