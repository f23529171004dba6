#pragma once

#include "ui/shown.h"

namespace rigscope::ui {

/// What the colours mean in the surface modes that show the skin. It draws nothing in the others.
class SkinLegend {
public:
    /// Over the current window, which is the viewport.
    void draw(const Shown& shown, BoneRef hovered);

private:
    // Counting is slow, so it is done again only for another subject.
    std::weak_ptr<const Model> model_;
    std::pair<SurfaceMode, int> subject_;
    std::string summary_;
    std::array<size_t, 6> influence_counts_{};
};

} // namespace rigscope::ui
