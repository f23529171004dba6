#pragma once

#include "inspect/largest_difference.h"
#include "ui/controls.h"
#include "view/projection.h"

namespace rigscope::ui {

/// While two instances are compared: what they are, how they are shown, and their largest difference.
class ComparisonCard {
public:
    /// Over the current window, which is the viewport.
    void draw(const Shown& shown, Controls& controls, const Projection& projection);

private:
    void measure(const Shown& shown, int compared);
    void mark_bone(const Shown& shown, int compared, const Projection& projection) const;

    // Measuring poses every frame of both, so it is done again only when these have changed.
    Document measured_;
    std::array<std::weak_ptr<const ClipLibrary>, 2> libraries_;
    LargestDifference largest_;
};

} // namespace rigscope::ui
