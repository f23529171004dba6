#pragma once

#include "render/flat_texture.h"
#include "ui/toolkit/theme.h"

namespace rigscope::ui {

/// An image that panels can draw. It must outlive the frame in which it was last drawn.
class Picture {
public:
    explicit Picture(const Image& image, Enlarging enlarging = Enlarging::WholeTexels) : texture_(image, enlarging) {}

    /// Between two corners on the screen, in the current window.
    void draw(const glm::vec2& low, const glm::vec2& high, ImU32 tint = IM_COL32_WHITE) const {
        // A pointer in Dear ImGui 1.86, and a number in 1.92.
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        ImGui::GetWindowDrawList()->AddImage((ImTextureID) static_cast<uintptr_t>(texture_.name()), im(low), im(high),
                                             {0, 0}, {1, 1}, tint);
    }

private:
    FlatTexture texture_;
};

} // namespace rigscope::ui
